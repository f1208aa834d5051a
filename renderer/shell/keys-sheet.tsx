import { Keyboard } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { diffKeys } from '#renderer/code/diff/diff.tsx';
import { Dialog, showDialog } from '#renderer/ui/dialog.tsx';
import { modifierName } from '#renderer/ui/keys.ts';
import { Section } from '#renderer/ui/layout.tsx';
import { Keys } from '#renderer/ui/marks.tsx';
import type { Action, KeyHelp } from '#renderer/ui/screen.ts';
import { actions, screens } from './registry.ts';
import styles from './shell.module.css';

const everywhere: KeyHelp[] = [
  { keys: [modifierName, 'K'], label: 'shell.search' },
  { keys: ['j', 'k'], label: 'shell.keys.move' },
  { keys: ['Esc'], label: 'ui.close' },
  { keys: [modifierName, '↵'], label: 'shell.keys.submit' },
  ...actions.flatMap(({ key, title }) => (key ? [{ keys: [key], label: title }] : [])),
  { keys: ['?'], label: 'shell.keys.title' },
];

function KeysSheet(): ReactNode {
  const { t } = useTranslation();
  const groups = [
    { title: t('shell.keys.everywhere'), help: everywhere },
    { title: t('shell.goTo'), help: screens.map(({ key, title }) => ({ keys: ['g', key], label: title })) },
    ...screens.flatMap(({ title, keys }) => (keys ? [{ title: t(title), help: keys }] : [])),
    { title: t('code.diff'), help: diffKeys },
  ];
  return (
    <Dialog title={t('shell.keys.title')} description={t('shell.keys.noApproval')} size="wide" isDismissable>
      <div className={styles.sheet}>
        {groups.map(({ title, help }) => (
          <Section key={title} title={title}>
            {help.map(({ keys, label }) => (
              <p key={label}>
                {t(label)} <Keys keys={keys} />
              </p>
            ))}
          </Section>
        ))}
      </div>
    </Dialog>
  );
}

export const keysAction: Action = {
  id: 'keys',
  title: 'shell.keys.title',
  icon: Keyboard,
  key: '?',
  perform: () => showDialog(<KeysSheet />),
};
