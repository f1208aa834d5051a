import { CircleAlert, FileJson, History } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { LinesDiff } from '#renderer/loom/cards/card-diff.tsx';
import { useRead, useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { DetailPane, Inline, Spacer, Stack, Title } from '#renderer/ui/layout.tsx';
import { Badge, Clipped, Faint, ToneIcon } from '#renderer/ui/marks.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { Callout, Loaded, Problem } from '#renderer/ui/states.tsx';
import { TwoLines } from '#renderer/ui/virtual-list.tsx';
import type { ChangedContract, OrganisationState } from '#shared/operations/identity/organisation.ts';
import { second } from '#shared/time.ts';

export function ContractRow({ contract: { name, problem } }: { contract: ChangedContract }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <ToneIcon tone={problem ? 'danger' : 'neutral'} icon={FileJson} />
      <TwoLines
        first={<Clipped>{t(`projects.contract.${problem ? 'broken' : 'changed'}`)}</Clipped>}
        second={<Clipped>{name}</Clipped>}
      />
    </>
  );
}

/** An agent may edit the file while it is being read, so the pane holds to the text that it opened with. */
function ContractPane({ current }: { current: OrganisationState }): ReactNode {
  const { t } = useTranslation();
  const [shown, setShown] = useState(current);
  const accept = useWrite('contract.accept');
  const { project, digest, problem, accepted = '', file = '' } = shown;
  const isOutdated = current.digest !== digest;
  const waits = current.status === 'changed';
  const footer = waits && (
    <>
      <Problem error={accept.error} />
      <Inline>
        <Faint>{t('projects.contract.toRefuse')}</Faint>
        <Spacer />
        <Button
          isDisabled={isOutdated}
          isPending={accept.isPending}
          onPress={() => accept.mutate({ project, digest })}
        >
          {t('projects.contract.accept')}
        </Button>
      </Inline>
    </>
  );
  const bar = (
    <>
      <Faint>{project}</Faint>
      {current.status === 'in_force' && <Badge tone="success">{t('projects.contract.inForce')}</Badge>}
      <Spacer />
    </>
  );
  const reload = <Button onPress={() => setShown(current)}>{t('projects.contract.showNew')}</Button>;
  return (
    <DetailPane label={project} bar={bar} footer={footer}>
      <Stack>
        <Title>telar.json</Title>
        {current.status !== 'in_force' && <p>{t('projects.contract.text')}</p>}
        {isOutdated && (
          <Callout tone="attention" icon={History} role="status" action={reload}>
            {t('projects.contract.outdated')}
          </Callout>
        )}
        {problem && (
          <Callout tone="danger" icon={CircleAlert}>
            {worded(problem, current.problemWording)}
          </Callout>
        )}
      </Stack>
      <LinesDiff before={accepted} after={file} />
    </DetailPane>
  );
}

export function ContractDetail({ id }: { id: string }): ReactNode {
  // A file that changes on disk sends no event.
  const organisation = useRead('contract.get', { project: id }, { refetchInterval: 2 * second });
  return <Loaded query={organisation}>{(current) => <ContractPane current={current} />}</Loaded>;
}
