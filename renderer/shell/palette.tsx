import { Search, ShieldCheck } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { Autocomplete, Input, Menu, MenuItem, TextField, useFilter } from 'react-aria-components';
import { useTranslation } from 'react-i18next';
import { NodeLine } from '#renderer/loom/cards/card-marks.tsx';
import { useRequests, type InboxItem } from '#renderer/oversight/approvals/request-row.tsx';
import { usePages, useRead } from '#renderer/transport/queries.ts';
import { Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Clipped, Faint } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import type { Action } from '#renderer/ui/screen.ts';
import { Problem } from '#renderer/ui/states.tsx';
import { nodeIdPattern } from '#shared/vocabulary.ts';
import { actions, screens } from './registry.ts';
import styles from './shell.module.css';

const requestsShown = 10;

/** Work in review is a card, and is found as one. */
function wordingOf(item: InboxItem): { id: string; text: string }[] {
  if ('type' in item || 'name' in item) return [];
  return [
    {
      id: item.id,
      text: 'reasons' in item ? item.title : 'destination' in item ? item.summary : item.question,
    },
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
  const inbox = [useRequests(true), useRequests(false)].flatMap(({ data = [] }) => data.flatMap(wordingOf));
  // Just after a decision, a request may be in both lists.
  const requests = [...new Map(inbox.map((request) => [request.id, request])).values()].filter(
    (request) => query !== '' && (request.id === query.toLowerCase() || filter.contains(request.text, query)),
  );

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
          {requests.slice(0, requestsShown).map((request) => (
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
