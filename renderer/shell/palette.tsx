import { Search, ShieldCheck } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { Autocomplete, Input, Menu, MenuItem, TextField, useFilter } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import { NodeLine } from '#renderer/loom/cards/card-marks.tsx';
import { usePages, useRead } from '#renderer/transport/queries.ts';
import { Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Clipped, Faint } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import type { Action } from '#renderer/ui/screen.ts';
import { Problem } from '#renderer/ui/states.tsx';
import { nodeIdPattern } from '#shared/vocabulary.ts';
import { actions, screens } from './registry.ts';
import styles from './shell.module.css';

const requestsOfAKind = 5;

/** The newest requests of each kind that match. Work in review is a card, and is found as one. */
function useFoundRequests(query: string): { id: string; text: string }[] {
  const [input, options] = [{ containing: query, limit: requestsOfAKind }, { enabled: query !== '' }];
  const batches = useRead('approval.list', input, options).data?.items ?? [];
  const questions = useRead('question.list', input, options).data?.items ?? [];
  const proposals = useRead('proposal.list', input, options).data?.items ?? [];
  if (query === '') return [];
  return [
    ...batches.map(({ id, summary }) => ({ id, text: summary })),
    ...questions.map(({ id, question }) => ({ id, text: question })),
    ...proposals.map(({ id, title }) => ({ id, text: title })),
  ];
}

function Palette(): ReactNode {
  const { t } = useTranslation();
  const { screen: here, go, open } = useNavigation();
  const close = useCloseDialog();
  const filter = useFilter({ sensitivity: 'base' });
  const [typed, setTyped] = useState('');
  const resultsId = useId();
  const query = typed.trim();
  const found = usePages('node.search', { query, limit: 20 }, { enabled: query !== '' });
  const nodes = (query && found.data) || [];
  const typedId = query.toLowerCase().match(nodeIdPattern)?.[0] ?? '';
  const named = useRead('node.get', { id: typedId, withLinks: false }, { enabled: typedId !== '' }).data;
  const cards = named && !nodes.some((node) => node.id === named.id) ? [named, ...nodes] : nodes;
  const requests = useFoundRequests(query);

  const commands = [
    ...screens.map((screen) => ({ ...screen, kind: t('shell.goTo'), perform: () => go(screen.id) })),
    ...actions.map((action) => ({ ...action, kind: t('shell.action') })),
  ].filter(({ title }) => filter.contains(t(title), query));
  const show = (id: string): void => (id.startsWith('work-') && here !== 'loom' ? open(id) : go('loom', id));
  const closingWith = (perform: () => void) => () => {
    close();
    perform();
  };

  return (
    <Dialog title={t('shell.search')} size="large" isDismissable bare>
      <Autocomplete inputValue={typed} onInputChange={setTyped}>
        <TextField aria-label={t('shell.search')} className={styles.query} autoFocus>
          <Search aria-hidden />
          <Input
            role="combobox"
            aria-expanded
            aria-controls={resultsId}
            placeholder={t('shell.searchHint')}
          />
        </TextField>
        <Menu
          id={resultsId}
          aria-label={t('shell.results')}
          className={styles.results}
          renderEmptyState={() => t('shell.nothingFound')}
        >
          {commands.map(({ id, title, icon: Icon, kind, perform }) => (
            <MenuItem key={id} id={id} textValue={t(title)} onAction={closingWith(perform)}>
              <Icon aria-hidden />
              <Clipped>{t(title)}</Clipped>
              <Faint>{kind}</Faint>
            </MenuItem>
          ))}
          {requests.map((request) => (
            <MenuItem
              key={request.id}
              id={request.id}
              textValue={request.text}
              onAction={closingWith(() => open(request.id))}
            >
              <ShieldCheck aria-hidden />
              <Clipped>{request.text}</Clipped>
              <Faint>{request.id}</Faint>
            </MenuItem>
          ))}
          {cards.map((node) => (
            <MenuItem
              key={node.id}
              id={node.id}
              textValue={node.title}
              onAction={closingWith(() => show(node.id))}
            >
              <NodeLine node={node} />
            </MenuItem>
          ))}
        </Menu>
      </Autocomplete>
      {query && found.hasMore && <p className={styles.cut}>{t('shell.moreFound')}</p>}
      <Problem error={found.error} />
    </Dialog>
  );
}

export const searchAction: Action = {
  id: 'search',
  title: 'shell.search',
  icon: Search,
  key: 'mod+k',
  perform: () => showDialog(<Palette />),
};
