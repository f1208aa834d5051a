import { Plus, Waypoints } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ProjectSelect } from '#renderer/identity/projects/project-select.tsx';
import { NewCard } from '#renderer/loom/cards/new-card.tsx';
import { useObservable } from '#renderer/transport/observable.ts';
import { Button } from '#renderer/ui/button.tsx';
import { showDialog } from '#renderer/ui/dialog.tsx';
import { SearchBox, Segments } from '#renderer/ui/fields.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { ScreenFrame, Spacer, Split } from '#renderer/ui/layout.tsx';
import { NavigationContext, useNavigation } from '#renderer/ui/navigation.ts';
import type { Screen } from '#renderer/ui/screen.ts';
import { HarvestedRules, harvestKeys } from '#renderer/upkeep/harvest/harvested-rules.tsx';
import { nodeIdPattern, type NodeType } from '#shared/vocabulary.ts';
import { CardDetail, type CardTab } from './card-detail.tsx';
import { CardList } from './card-list.tsx';
import { everything, FilterBar, type Filters } from './filters.tsx';
import { loomTab, loomTabs } from './tab.ts';

function Loom(): ReactNode {
  const { t } = useTranslation();
  const navigation = useNavigation();
  const { item, select, open } = navigation;
  const searchBox = useRef<HTMLInputElement>(null);
  const tab = useObservable(loomTab);
  const [filters, setFilters] = useState<Filters>({ ...everything, type: item ? '' : 'rule' });
  const [typed, setTyped] = useState('');
  const [project, setProject] = useState('');
  // Kept here, so that a walk through the graph stays in the graph.
  const [aspect, setAspect] = useState<CardTab>('card');

  const create = (type: NodeType = filters.type || 'rule'): void =>
    showDialog(<NewCard type={type} screen="loom" />);
  function show(chosen: typeof tab): void {
    loomTab.set(chosen);
    select(undefined);
  }
  useKeys({
    '/': () => searchBox.current?.focus(),
    n: () => create(),
    h: () => show(tab === 'cards' ? 'harvested' : 'cards'),
  });

  const tools = (
    <>
      <Segments
        label={t('loom.title')}
        value={tab}
        options={loomTabs.map((value) => ({ value, label: t(`loom.tab.${value}`) }))}
        onChange={show}
      />
      <ProjectSelect compact value={project} onChange={setProject} />
      <Spacer />
      {tab === 'cards' && (
        <SearchBox ref={searchBox} label={t('loom.search')} value={typed} onChange={setTyped} />
      )}
      <Button icon={Plus} aria-label={t('loom.new')} onPress={() => create()} />
    </>
  );
  const detail = item && (
    <CardDetail id={item} aspect={aspect} onAspect={setAspect} hasKeys={tab === 'cards'} />
  );
  const scope = { query: typed.trim(), project: project || undefined };
  return (
    // From here a link to any node, work too, is followed without leaving the screen.
    <NavigationContext
      value={{ ...navigation, open: (id) => (id.match(nodeIdPattern) ? select(id) : open(id)) }}
    >
      <ScreenFrame title={t('loom.title')} tools={tools}>
        {tab === 'harvested' ? (
          <HarvestedRules key={project} project={scope.project} detail={detail} />
        ) : (
          <>
            <FilterBar {...scope} value={filters} onChange={setFilters} />
            <Split detail={detail} covers={aspect === 'graph'}>
              <CardList {...scope} filters={filters} onCreate={create} />
            </Split>
          </>
        )}
      </ScreenFrame>
    </NavigationContext>
  );
}

export const loomScreen: Screen = {
  id: 'loom',
  title: 'loom.title',
  icon: Waypoints,
  key: 'l',
  View: Loom,
  keys: [
    { keys: ['/'], label: 'loom.search' },
    { keys: ['n'], label: 'loom.new' },
    { keys: ['e'], label: 'loom.edit' },
    { keys: ['l'], label: 'loom.link' },
    { keys: ['v'], label: 'loom.aspects' },
    { keys: ['h'], label: 'loom.tabs' },
    ...harvestKeys,
  ],
};
