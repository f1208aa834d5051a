import { Search, User } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Status } from '#renderer/identity/owner/status.ts';
import { newWorkAction } from '#renderer/queue/new-work.tsx';
import { useRead } from '#renderer/transport/queries.ts';
import { modifierName } from '#renderer/ui/keys.ts';
import logo from '#renderer/ui/logo.svg';
import { Badge, Clipped, Faint, Keys } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { keysAction } from './keys-sheet.tsx';
import { searchAction } from './palette.tsx';
import { screens } from './registry.ts';
import styles from './shell.module.css';

const listed = screens.filter(({ under }) => under === undefined);

export function Sidebar({ status }: { status: Status }): ReactNode {
  const { t } = useTranslation();
  const { screen, go } = useNavigation();
  const today = useRead('stats.today', {}).data;
  const current = screens.find(({ id }) => id === screen)?.under ?? screen;
  return (
    <nav className={styles.sidebar} aria-label="Telar">
      <div className={styles.brand}>
        <img src={logo} alt="" />
        Telar
        {status.demoPin !== undefined && <Badge tone="accent">{t('shell.demo')}</Badge>}
      </div>
      <button type="button" className={styles.entry} onClick={searchAction.perform}>
        <Search aria-hidden />
        <Clipped>{t('shell.search')}</Clipped>
        <Keys keys={[modifierName, 'K']} />
      </button>
      <div className={styles.screens}>
        {listed.map(({ id, title, icon: Icon, count, urgent }) => {
          const value = (today && count?.(today)) ?? 0;
          const number = t('ui.number', { value });
          return (
            <button
              key={id}
              type="button"
              className={styles.entry}
              title={t(title)}
              aria-current={id === current && 'page'}
              onClick={() => go(id)}
            >
              <Icon aria-hidden />
              <Clipped>{t(title)}</Clipped>
              {value > 0 && (urgent ? <Badge tone="attention">{number}</Badge> : <Faint>{number}</Faint>)}
            </button>
          );
        })}
      </div>
      {[newWorkAction, keysAction].map(({ id, title, icon: Icon, perform }) => (
        <button key={id} type="button" className={styles.entry} onClick={perform}>
          <Icon aria-hidden />
          <Clipped>{t(title)}</Clipped>
        </button>
      ))}
      <div className={styles.owner}>
        <User aria-hidden />
        <Clipped>{status.owner}</Clipped>
      </div>
    </nav>
  );
}
