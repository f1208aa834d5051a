import { Settings as SettingsIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SnapshotSettings } from '#renderer/code/snapshots/snapshot-settings.tsx';
import { CommandSetting } from '#renderer/hosts/setup/command-setting.tsx';
import { connectAction } from '#renderer/hosts/setup/connect-form.tsx';
import { ProjectHosts } from '#renderer/hosts/watch/project-hosts.tsx';
import { SetUpSetting, WorktreeSettings } from '#renderer/hosts/worktrees/worktree-settings.tsx';
import { addProjectAction } from '#renderer/identity/projects/project-form.tsx';
import { useProjects } from '#renderer/identity/projects/project-select.tsx';
import { ProjectSettings } from '#renderer/identity/projects/project-settings.tsx';
import { NotifySetting } from '#renderer/oversight/notify/notify-dialog.tsx';
import { RemoteSettings } from '#renderer/server/remote/remote-settings.tsx';
import { Button } from '#renderer/ui/button.tsx';
import { Inline, Page, ScreenFrame, Section } from '#renderer/ui/layout.tsx';
import type { Screen } from '#renderer/ui/screen.ts';
import { Settings } from '#renderer/ui/setting.tsx';
import { BackupSettings } from '#renderer/upkeep/backups/backup-settings.tsx';
import { importAction } from '#renderer/upkeep/imports/import-form.tsx';
import { LanguageSetting, LoginSetting } from './general.tsx';

function SettingsScreen(): ReactNode {
  const { t } = useTranslation();
  const projects = useProjects();
  return (
    <ScreenFrame title={t('settings.title')}>
      <Page label={t('settings.title')}>
        <Section title={t('settings.general')}>
          <Settings>
            <LanguageSetting />
            <LoginSetting />
            <NotifySetting />
            <CommandSetting />
          </Settings>
        </Section>
        <Section title={t('settings.projects')}>
          {projects.length === 0 && <p>{t('settings.noProjects')}</p>}
          {projects.map((project) => (
            <ProjectSettings key={project.id} project={project}>
              <ProjectHosts project={project.id} />
              <SetUpSetting project={project.id} />
            </ProjectSettings>
          ))}
          <Inline>
            {[addProjectAction, connectAction, importAction].map(({ id, title, icon, perform }) => (
              <Button key={id} icon={icon} onPress={perform}>
                {t(title)}
              </Button>
            ))}
          </Inline>
        </Section>
        <Section title={t('worktrees.title')}>
          <WorktreeSettings />
        </Section>
        <Section title={t('code.snapshots.title')}>
          <SnapshotSettings />
        </Section>
        <Section title={t('remote.title')}>
          <RemoteSettings />
        </Section>
        <Section title={t('backups.title')}>
          <BackupSettings />
        </Section>
      </Page>
    </ScreenFrame>
  );
}

export const settingsScreen: Screen = {
  id: 'settings',
  title: 'settings.title',
  icon: SettingsIcon,
  key: 's',
  View: SettingsScreen,
};
