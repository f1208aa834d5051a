import { diffArrays, diffWordsWithSpace } from 'diff';
import type { ReactNode } from 'react';
import { childrenInOrder } from '#renderer/ui/direction.ts';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { Fact, Facts } from '#renderer/ui/layout.tsx';
import type { Card } from '#shared/cards.ts';
import styles from './card-diff.module.css';
import { detailFields, literalFields } from './card-view.tsx';
import { useFieldName } from './field-name.ts';
import { useFieldText } from './field-text.ts';

interface Part {
  value: string;
  added?: boolean;
  removed?: boolean;
}

/** A text that differs by more than this is shown as rewritten, which bounds the cost of a diff. */
export const maxEditLength = 1000;

function rewritten(before: string[], after: string[]): Part[] {
  return [
    ...before.map((value) => ({ value, removed: true })),
    ...after.map((value) => ({ value, added: true })),
  ];
}

function Marked({ added, removed, children }: Omit<Part, 'value'> & { children: ReactNode }): ReactNode {
  const text = childrenInOrder(children);
  if (added) return <ins>{text}</ins>;
  return removed ? <del>{text}</del> : <span>{text}</span>;
}

function ProseDiff({ before, after }: { before: string; after: string }): ReactNode {
  const parts = diffWordsWithSpace(before, after, { maxEditLength }) ?? rewritten([before], [after]);
  return (
    <div className={styles.prose}>
      {parts.map(({ value, added, removed }, index) => (
        <Marked key={index} added={added} removed={removed}>
          {value}
        </Marked>
      ))}
    </div>
  );
}

function EntriesDiff({
  before,
  after,
  isLiteral,
}: {
  before: string[];
  after: string[];
  isLiteral: boolean;
}): ReactNode {
  const changes = diffArrays(before, after, { maxEditLength });
  const parts =
    changes?.flatMap((change) => change.value.map((value) => ({ ...change, value }))) ??
    rewritten(before, after);
  return (
    <div className={styles.entries}>
      {parts.map(({ value, added, removed }, index) => (
        <Marked key={index} added={added} removed={removed}>
          {isLiteral ? <ExactText>{value}</ExactText> : value}
        </Marked>
      ))}
    </div>
  );
}

export function LinesDiff({ before, after }: { before: string; after: string }): ReactNode {
  const linesOf = (text: string): string[] => (text === '' ? [] : text.trimEnd().split(/\r?\n/));
  return <EntriesDiff before={linesOf(before)} after={linesOf(after)} isLiteral />;
}

interface Props {
  before: Partial<Card>;
  after: Partial<Card>;
  /** Also shows the fields that did not change. */
  whole?: boolean;
}

/** Shows the source of each text, not its Markdown, so that no change can hide in markup. */
export function CardDiff({ before, after, whole }: Props): ReactNode {
  const fieldName = useFieldName();
  const fieldText = useFieldText();
  const facts = (['title', 'body', ...detailFields] as const).map((field) => {
    const [was, is] = [fieldText(before, field), fieldText(after, field)];
    if (whole ? was.length + is.length === 0 : JSON.stringify(was) === JSON.stringify(is)) return null;
    const isLiteral = literalFields.has(field);
    const isProse = typeof before[field] === 'string' && typeof after[field] === 'string' && !isLiteral;
    return (
      <Fact key={field} name={fieldName(field)}>
        {isProse ? (
          <ProseDiff before={was.join('')} after={is.join('')} />
        ) : (
          <EntriesDiff before={was} after={is} isLiteral={isLiteral} />
        )}
      </Fact>
    );
  });
  return <Facts>{facts}</Facts>;
}
