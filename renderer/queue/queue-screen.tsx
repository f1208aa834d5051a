import { ListTodo, Plus, SearchX, X } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ProjectSelect } from '#renderer/identity/projects/project-select.tsx';
import { usePages, type Pages } from '#renderer/transport/queries.ts';
import { useAddress, useChoices } from '#renderer/ui/address.ts';
import { Button } from '#renderer/ui/button.tsx';
import { SearchBox, Segments, Select } from '#renderer/ui/fields.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { ScreenFrame, Spacer, Split } from '#renderer/ui/layout.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import type { Screen } from '#renderer/ui/screen.ts';
import { Empty, Loaded } from '#renderer/ui/states.tsx';
import { importAction } from '#renderer/upkeep/imports/import-form.tsx';
import { workStatuses } from '#shared/vocabulary.ts';
import { newWorkAction } from './new-work.tsx';
import { WorkDetail } from './work-detail.tsx';
import { Board, WorkList, type Work } from './work-lists.tsx';

const layouts = ['list', 'board'] as const;
const views = ['unclosed', 'ready', ...workStatuses] as const;

interface Filters {
  view: (typeof views)[number];
  query: string;
  project: string | undefined;
  label: string | undefined;
}

function Results({ view, query, project, label }: Filters): ReactNode {
  const { t } = useTranslation();
  const source = query ? 'search' : view === 'ready' ? 'ready' : 'list';
  const status = view === 'unclosed' || view === 'ready' ? undefined : view;
  const pages: Pages<Work> = {
    search: usePages('node.search', { query, type: 'work', project }, { enabled: source === 'search' }),
    ready: usePages('work.ready', { project }, { enabled: source === 'ready' }),
    list: usePages('work.list', { status, label, project }, { enabled: source === 'list' }),
  }[source];

  const empty =
    query || label || view !== 'unclosed' ? (
      <Empty icon={SearchX} title={t('queue.noMatch')} text={t('queue.noMatchText')} />
    ) : (
      <Empty icon={ListTodo} title={t('queue.empty')} text={t('queue.emptyText')}>
        <Button variant="primary" onPress={newWorkAction.perform}>
          {t('queue.new')}
        </Button>
        <Button onPress={importAction.perform}>{t('imports.action')}</Button>
      </Empty>
    );
  return (
    <Loaded query={pages}>
      {(items) => (items.length === 0 ? empty : <WorkList items={items} loadMore={pages.loadMore} />)}
    </Loaded>
  );
}

function Queue(): ReactNode {
  const { t } = useTranslation();
  const { item } = useNavigation();
  const { part } = useAddress();
  const searchBox = useRef<HTMLInputElement>(null);
  const [{ layout, view, search, project, label }, choose] = useChoices({
    layout: layouts,
    view: views,
    search: '',
    project: '',
    label: '',
  });
  const query = search.trim();
  const filter = { project: project || undefined, label: label || undefined };
  useKeys({
    '/': () => searchBox.current?.focus(),
    b: () => choose({ layout: layout === 'list' ? 'board' : 'list' }),
  });

  function filterByLabel(chosen: string): void {
    choose({ label: chosen, search: '', view: view === 'ready' ? 'unclosed' : view });
  }

  const viewOptions = views.map((value) => ({
    value,
    label: value === 'unclosed' || value === 'ready' ? t(`queue.${value}`) : t(`cards.status.${value}`),
  }));
  const tools = (
    <>
      <Segments
        label={t('queue.layout')}
        value={layout}
        onChange={(chosen) => choose({ layout: chosen })}
        options={layouts.map((value) => ({ value, label: t(`queue.${value}`) }))}
      />
      {layout === 'list' && !query && (
        <Select
          compact
          label={t('queue.status')}
          value={view}
          options={viewOptions}
          onChange={(chosen) => choose({ view: chosen })}
        />
      )}
      <ProjectSelect compact value={project} onChange={(chosen) => choose({ project: chosen })} />
      {label && !query && view !== 'ready' && (
        <Button icon={X} onPress={() => choose({ label: '' })}>
          {label}
        </Button>
      )}
      <Spacer />
      <SearchBox
        ref={searchBox}
        label={t('queue.search')}
        value={search}
        onChange={(typed) => choose({ search: typed })}
      />
      <Button icon={Plus} aria-label={t('queue.new')} onPress={newWorkAction.perform} />
    </>
  );
  return (
    <ScreenFrame title={t('queue.title')} tools={tools}>
      <Split
        wide={part === 'changes'}
        detail={item && <WorkDetail key={item} id={item} onLabel={filterByLabel} />}
      >
        {layout === 'board' && !query ? (
          <Board filter={filter} />
        ) : (
          <Results view={view} query={query} {...filter} />
        )}
      </Split>
    </ScreenFrame>
  );
}

export const queueScreen: Screen = {
  id: 'queue',
  title: 'queue.title',
  icon: ListTodo,
  key: 'q',
  View: Queue,
  opens: /^work-/,
  count: ({ work }) => work.pending + work.open + work.blocked + work.review,
  keys: [
    { keys: ['/'], label: 'queue.search' },
    { keys: ['b'], label: 'queue.layout' },
    { keys: ['[', ']'], label: 'queue.tabs' },
    { keys: ['a'], label: 'launches.start.worker' },
    { keys: ['u'], label: 'code.undo.name' },
    { keys: ['r'], label: 'review.open' },
    { keys: ['0–4'], label: 'queue.field.priority' },
    { keys: ['e'], label: 'queue.edit' },
    { keys: ['h'], label: 'queue.do.hold' },
    { keys: ['x'], label: 'queue.do.close' },
  ],
};
