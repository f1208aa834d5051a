import type { ReactNode } from 'react';
import styles from './exact-text.module.css';

const beyondPlainAscii = /([^ -~])/u;
/** Controls, direction marks, odd spaces and whatever else leaves no ink, the blank Braille cell included. */
const invisible = /[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/u;

function codePoint(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

export function hasInvisibleCharacters(text: string): boolean {
  return invisible.test(text.replaceAll(/[ \n\t]/g, ''));
}

function Unusual({ character }: { character: string }): ReactNode {
  if (character === '\n') return <span className={styles.lineBreak}>{'\n'}</span>;
  if (character === '\t') return <span className={styles.tab}>{'\t'}</span>;
  if (invisible.test(character)) return <mark className={styles.invisible}>{codePoint(character)}</mark>;
  return (
    <span className={styles.foreign} title={codePoint(character)}>
      {character}
    </span>
  );
}

/**
 * Shows a text as a shell would receive it: whole, in the order of its bytes, with invisible characters
 * spelt out and with those that could pass for ASCII underlined.
 */
export function ExactText({ children }: { children: string }): ReactNode {
  return (
    <code className={styles.exact}>
      {children
        .split(beyondPlainAscii)
        .map((part, index) => (index % 2 === 0 ? part : <Unusual key={index} character={part} />))}
    </code>
  );
}
