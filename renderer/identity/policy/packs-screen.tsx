import { Package } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useProjects } from '#renderer/identity/projects/project-select.tsx';
import { useRead } from '#renderer/transport/queries.ts';
import { useChoices } from '#renderer/ui/address.ts';
import { Select } from '#renderer/ui/fields.tsx';
import { Page, ScreenFrame, Section } from '#renderer/ui/layout.tsx';
import type { Screen } from '#renderer/ui/screen.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import { actionPackNames, privatePackNames } from '#shared/commands/packs/names.ts';
import { OwnEntries } from './own-entries.tsx';
import { PackList } from './pack-list.tsx';
import { Trial } from './trial.tsx';

function PacksScreen(): ReactNode {
  const { t } = useTranslation();
  const [chosen, choose] = useChoices({ project: '' });
  const project = chosen.project || undefined;
  const options = useProjects().map(({ id, name }) => ({ value: id, label: name }));
  const tools = (
    <Select
      compact
      label={t('projects.project')}
      value={chosen.project}
      options={[{ value: '', label: t('projects.all') }, ...options]}
      onChange={(value) => choose({ project: value })}
    />
  );
  const packs = useRead('policy.packs', { project });
  const policy = useRead('policy.get', { project });
  return (
    <ScreenFrame title={t('policy.title')} tools={tools}>
      <Page label={t('policy.title')}>
        <p>{t(project ? 'policy.forOne' : 'policy.forAll')}</p>
        <Section title={t('policy.trial.title')}>
          <Trial project={project} />
        </Section>
        <Loaded query={packs}>
          {(reply) => (
            <>
              <Section title={t('policy.irreversible')}>
                <PackList project={project} packs={reply.packs} names={actionPackNames} />
              </Section>
              <Section title={t('policy.private')}>
                <PackList project={project} packs={reply.packs} names={privatePackNames} />
              </Section>
            </>
          )}
        </Loaded>
        <Section title={t('policy.own.title')}>
          <Loaded query={policy}>{(reply) => <OwnEntries policy={reply} />}</Loaded>
        </Section>
      </Page>
    </ScreenFrame>
  );
}

export const packsScreen: Screen = {
  id: 'packs',
  title: 'policy.title',
  icon: Package,
  key: 'p',
  under: 'settings',
  View: PacksScreen,
};
