import { Settings as SettingsIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { BackupSettings } from '#renderer/backups/backup-settings.tsx';
import { importAction } from '#renderer/imports/import-form.tsx';
import { NotifySetting } from '#renderer/notify/notify-dialog.tsx';
import { addProjectAction } from '#renderer/projects/project-form.tsx';
import { useProjects } from '#renderer/projects/project-select.tsx';
import { ProjectSettings } from '#renderer/projects/project-settings.tsx';
import { CommandSetting } from '#renderer/setup/command-setting.tsx';
import { connectAction } from '#renderer/setup/connect-form.tsx';
import { Button } from '#renderer/ui/button.tsx';
import { Inline, Page, ScreenFrame, Section } from '#renderer/ui/layout.tsx';
import type { Screen } from '#renderer/ui/screen.ts';
import { Settings } from '#renderer/ui/setting.tsx';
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
            <ProjectSettings key={project.id} project={project} />
          ))}
          <Inline>
            {[addProjectAction, connectAction, importAction].map(({ id, title, icon, perform }) => (
              <Button key={id} icon={icon} onPress={perform}>
                {t(title)}
              </Button>
            ))}
          </Inline>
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
