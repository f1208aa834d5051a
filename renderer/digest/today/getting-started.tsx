import { FolderPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { addProjectAction } from '#renderer/identity/projects/project-form.tsx';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Callout } from '#renderer/ui/states.tsx';

/** For an owner who skipped that step of the first run, or was named at a terminal. */
export function GettingStarted(): ReactNode {
  const { t } = useTranslation();
  if (useRead('project.list', {}).data?.items.length !== 0) return null;
  const add = <Button onPress={addProjectAction.perform}>{t('today.chooseFolder')}</Button>;
  return (
    <Callout tone="accent" icon={FolderPlus} action={add}>
      <p>{t('today.noProject')}</p>
    </Callout>
  );
}
