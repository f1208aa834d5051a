/** The Spanish of one of the core's catalogues. What has advice in English has it in Spanish. */
export type Spanish<English> = {
  [Key in keyof English]: English[Key] extends string ? string : { text: string; advice: string };
};

type InBoth = { en: string; es: string };

/** What the window says where the core's words are meant for the command line. */
export type ForTheWindow<English> = {
  [Key in keyof English]?: { /** In place of the core's English. */ text?: string; advice?: InBoth };
};
