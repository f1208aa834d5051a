import { useState, type ReactNode } from 'react';
import { Autocomplete, Menu, MenuItem } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import { usePages } from '#renderer/transport/queries.ts';
import { Field } from '#renderer/ui/fields.tsx';
import { Faint } from '#renderer/ui/marks.tsx';
import { Problem } from '#renderer/ui/states.tsx';
import type { Summary } from '#shared/cards.ts';
import type { NodeType } from '#shared/vocabulary.ts';
import styles from './card-chooser.module.css';
import { NodeLine } from './card-marks.tsx';

const limit = 30;

interface Props {
  type?: NodeType;
  except?: string[];
  onChoose: (node: Summary) => void;
}

/** Offers the newest nodes, until something is typed. */
export function CardChooser({ type, except = [], onChoose }: Props): ReactNode {
  const { t } = useTranslation();
  const [typed, setTyped] = useState('');
  const query = typed.trim();
  const newest = usePages(
    'node.list',
    { type, current: true, newestFirst: true, limit },
    { enabled: !query },
  );
  const found = usePages('node.search', { query, type, limit }, { enabled: query !== '' });
  const { data = [], hasMore, error } = query ? found : newest;
  // The answer to the question before stays on screen until the next has come, and may be of another type.
  const offered = data.filter(
    (node) => node.type === (type ?? node.type) && node.status !== 'retired' && !except.includes(node.id),
  );
  return (
    <>
      <Autocomplete inputValue={typed} onInputChange={setTyped}>
        <Field label={t('cards.find')} placeholder={t('cards.findHint')} autoFocus />
        <Menu
          aria-label={t('cards.found')}
          className={styles.offered}
          renderEmptyState={() => t('cards.noneFound')}
        >
          {offered.map((node) => (
            <MenuItem key={node.id} id={node.id} textValue={node.title} onAction={() => onChoose(node)}>
              <NodeLine node={node} />
            </MenuItem>
          ))}
        </Menu>
      </Autocomplete>
      {hasMore && <Faint>{t('cards.moreFound')}</Faint>}
      <Problem error={error} />
    </>
  );
}
