import { Repeat } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead, useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { Fact, Facts, Page, Stack } from '#renderer/ui/layout.tsx';
import { NodeLink } from '#renderer/ui/markdown.tsx';
import { Empty, Loaded, Problem } from '#renderer/ui/states.tsx';
import { Time } from '#renderer/ui/time.tsx';
import { limits } from '#shared/limits.ts';
import type { Grant } from '#shared/operations/oversight/approvals.ts';
import { minute } from '#shared/time.ts';
import styles from './approvals.module.css';

function GrantCard({ grant }: { grant: Grant }): ReactNode {
  const { t } = useTranslation();
  const revoke = useWrite('grant.revoke');
  const { id, command, work = '', cwd, destination, destinationTitle, expiresAt } = grant;
  return (
    <div className={styles.action}>
      <div className={styles.command}>
        {command === undefined ? (
          <span>{t('approvals.anyCommand', { work })}</span>
        ) : (
          <ExactText>{command}</ExactText>
        )}
        <Button variant="danger" isDisabled={revoke.isPending} onPress={() => revoke.mutate({ id })}>
          {t('approvals.revoke')}
        </Button>
      </div>
      <div className={styles.reason}>
        <Facts>
          <Fact name={t('approvals.destination')}>
            {destinationTitle} <NodeLink id={destination} />
          </Fact>
          {cwd && (
            <Fact name={t('approvals.folder')}>
              <ExactText>{cwd}</ExactText>
            </Fact>
          )}
          <Fact name={t('approvals.commit')}>{t('approvals.anyCommit')}</Fact>
          <Fact name={t('approvals.expiry')}>
            {expiresAt ? <Time at={expiresAt} /> : t('approvals.untilRevoked')}
          </Fact>
        </Facts>
        <Problem error={revoke.error} />
      </div>
    </div>
  );
}

export function Grants(): ReactNode {
  const { t } = useTranslation();
  // One that runs out sends no event.
  const grants = useRead('grant.list', { limit: limits.pageItems }, { refetchInterval: minute });
  return (
    <Loaded query={grants}>
      {({ items }) =>
        items.length === 0 ? (
          <Empty
            icon={Repeat}
            title={t('approvals.standing.empty')}
            text={t('approvals.standing.emptyText')}
          />
        ) : (
          <Page label={t('approvals.standing.name')}>
            <Stack>
              {items.map((grant) => (
                <GrantCard key={grant.id} grant={grant} />
              ))}
            </Stack>
          </Page>
        )
      }
    </Loaded>
  );
}
