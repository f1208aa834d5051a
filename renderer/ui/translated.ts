import type { CustomTypeOptions, ParseKeys } from 'i18next';

/** The keys of an English text, each with any wording: a missing or a stray key is a type error. */
export type Translated<English> = {
  [Key in keyof English]: English[Key] extends string ? string : Translated<English[Key]>;
};

/** The key of a text that takes no values, such as the name of a screen. */
export type Label = Extract<ParseKeys, ValuelessPaths<CustomTypeOptions['resources']['translation']>>;

type ValuelessPaths<Texts> = {
  [Key in keyof Texts & string]: Texts[Key] extends `${string}{{${string}`
    ? never
    : Texts[Key] extends string
      ? Key
      : `${Key}.${ValuelessPaths<Texts[Key]>}`;
}[keyof Texts & string];
