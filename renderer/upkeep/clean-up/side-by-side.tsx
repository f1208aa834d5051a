import { diffWordsWithSpace } from 'diff';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useSessionName } from '#renderer/hosts/watch/session-name.tsx';
import { maxEditLength } from '#renderer/loom/cards/card-diff.tsx';
import { NodeIcon } from '#renderer/loom/cards/card-marks.tsx';
import { detailFields } from '#renderer/loom/cards/card-view.tsx';
import { useFieldName } from '#renderer/loom/cards/field-name.ts';
import { useFieldText } from '#renderer/loom/cards/field-text.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { inOrder } from '#renderer/ui/direction.ts';
import { Inline } from '#renderer/ui/layout.tsx';
import { Badge, Clipped, Faint } from '#renderer/ui/marks.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import type { Card, LoomNode } from '#shared/cards.ts';
import styles from './side-by-side.module.css';

function Byline({ author }: { author: string }): ReactNode {
  const { t } = useTranslation();
  return <Clipped>{t('cleanUp.by', { author: useSessionName(author) })}</Clipped>;
}

type Pair = [LoomNode, LoomNode];

/** One field of both cards, with the words marked that only one of them has. */
function FieldRow({ field, pair }: { field: keyof Card; pair: Pair }): ReactNode {
  const name = useFieldName()(field);
  const fieldText = useFieldText();
  const [left = '', right = ''] = pair.map((card) => inOrder(fieldText(card, field).join('\n')));
  if (left === '' && right === '') return null;
  const parts = diffWordsWithSpace(left, right, { maxEditLength });
  const side = (text: string, own: 'removed' | 'added', other: 'removed' | 'added'): ReactNode => (
    <td dir="auto">
      <small>{name}</small>
      {text === '' && <Faint>—</Faint>}
      {parts
        ?.filter((part) => !part[other])
        .map((part, index) =>
          part[own] && /[\p{L}\p{N}]/u.test(part.value) ? <mark key={index}>{part.value}</mark> : part.value,
        ) ?? text}
    </td>
  );
  return (
    <tr>
      {side(left, 'removed', 'added')}
      {side(right, 'added', 'removed')}
    </tr>
  );
}

function Table({ pair, isProposed }: { pair: Pair; isProposed: boolean }): ReactNode {
  const { t } = useTranslation();
  const fates = [
    <Badge key="stays" tone="success">
      {t('cleanUp.stays')}
    </Badge>,
    <Badge key="goes">{t('cleanUp.goes')}</Badge>,
  ];
  return (
    <table className={styles.pair} aria-label={t('cleanUp.sideBySide')}>
      <thead>
        <tr>
          {pair.map(({ id, type, status, cancelled, author }, index) => (
            <th key={id} scope="col">
              <Inline>
                <NodeIcon card={{ type, status, cancelled }} />
                {id}
                <Byline author={author} />
                {isProposed && fates[index]}
              </Inline>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {(['title', 'body', ...detailFields] as const).map((field) => (
          <FieldRow key={field} field={field} pair={pair} />
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  stays: string;
  goes: string;
  isProposed: boolean;
}

export function SideBySide({ stays, goes, isProposed }: Props): ReactNode {
  const first = useRead('node.get', { id: stays });
  const second = useRead('node.get', { id: goes });
  return (
    <Loaded query={first}>
      {(one) => (
        <Loaded query={second}>{(other) => <Table pair={[one, other]} isProposed={isProposed} />}</Loaded>
      )}
    </Loaded>
  );
}
