import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Checkbox } from '#renderer/ui/fields.tsx';
import { Badge } from '#renderer/ui/marks.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { Settings } from '#renderer/ui/setting.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { PackName } from '#shared/commands/packs/names.ts';
import type { ListedPack } from '#shared/operations/identity/policy.ts';
import { changePolicy } from './change.ts';
import styles from './policy.module.css';

function PackRow({ project, pack }: { project: string | undefined; pack: ListedPack }): ReactNode {
  const { t } = useTranslation();
  const switchTo = (on: boolean): void =>
    reportFailure(
      changePolicy(project, ({ packsOff }) => ({
        packsOff: [...packsOff.filter((name) => name !== pack.name), ...(on ? [] : [pack.name])],
      })),
    );
  return (
    <div className={styles.pack}>
      <div className={styles.name}>
        <Checkbox isSelected={pack.on} onChange={switchTo}>
          {t(`policy.packs.${pack.name}.name`)}
        </Checkbox>
        {!pack.on && <Badge tone="attention">{t('policy.off')}</Badge>}
      </div>
      <details>
        <summary>{t(`policy.packs.${pack.name}.text`)}</summary>
        <dl>
          {pack.entries.map(({ name, wording, covers }) => (
            <div key={name}>
              <dt>{worded(name, wording)}</dt>
              {covers.map((form) => (
                <dd key={form}>
                  <code>{form}</code>
                </dd>
              ))}
            </div>
          ))}
        </dl>
        <p>{t('policy.legend')}</p>
      </details>
    </div>
  );
}

interface Props {
  project: string | undefined;
  packs: ListedPack[];
  /** Those to show. */
  names: readonly PackName[];
}

export function PackList({ project, packs, names }: Props): ReactNode {
  return (
    <Settings>
      {packs
        .filter(({ name }) => names.includes(name))
        .map((pack) => (
          <PackRow key={pack.name} project={project} pack={pack} />
        ))}
    </Settings>
  );
}
