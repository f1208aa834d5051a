import { PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CodeAuthorship } from '#renderer/code/lines/code-authorship.tsx';
import { ProjectSelect, useProjectList } from '#renderer/identity/projects/project-select.tsx';
import { useChoices, useTab } from '#renderer/ui/address.ts';
import { Segments } from '#renderer/ui/fields.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { ScreenFrame } from '#renderer/ui/layout.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import type { Screen } from '#renderer/ui/screen.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import { LoomAuthorship } from './loom-authorship.tsx';

const tabs = ['code', 'loom'] as const;

function Authorship(): ReactNode {
  const { t } = useTranslation();
  const { select } = useNavigation();
  const projects = useProjectList();
  // With no project there is no code, and the loom comes first.
  const [tab, show] = useTab(projects.data?.items.length === 0 ? tabs.toReversed() : tabs);
  const [{ project }, choose] = useChoices({ project: '', folder: '' });
  const toggle = (): void => show(tab === 'code' ? 'loom' : 'code');
  useKeys({ '[': toggle, ']': toggle });
  function chooseProject(chosen: string): void {
    choose({ project: chosen, folder: '' });
    select(undefined);
  }

  const tools = (
    <>
      <Segments
        label={t('authorship.title')}
        value={tab}
        options={tabs.map((value) => ({ value, label: t(`authorship.tab.${value}`) }))}
        onChange={show}
      />
      {tab === 'code' && <ProjectSelect compact value={project} onChange={chooseProject} />}
    </>
  );
  return (
    <ScreenFrame title={t('authorship.title')} tools={tools}>
      <Loaded query={projects}>{() => (tab === 'code' ? <CodeAuthorship /> : <LoomAuthorship />)}</Loaded>
    </ScreenFrame>
  );
}

export const authorshipScreen: Screen = {
  id: 'authorship',
  title: 'authorship.title',
  icon: PenLine,
  key: 'u',
  View: Authorship,
  keys: [
    { keys: ['[', ']'], label: 'authorship.otherTab' },
    { keys: ['n', 'p'], label: 'lines.nextUnread' },
    { keys: ['r'], label: 'lines.mark' },
  ],
};
