import { EyeOff, Repeat, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NodeIcon, NodeLine } from '#renderer/loom/cards/card-marks.tsx';
import { LookOffer } from '#renderer/oversight/deploys/looks.tsx';
import { ShipmentPane } from '#renderer/oversight/deploys/shipment-pane.tsx';
import { useRead, useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { useDraft } from '#renderer/ui/draft.ts';
import { ExactText, hasInvisibleCharacters } from '#renderer/ui/exact-text.tsx';
import { Checkbox, Field, Select } from '#renderer/ui/fields.tsx';
import { DetailPane, Fact, Facts, Inline, LinkRow, Rows, Section, Spacer } from '#renderer/ui/layout.tsx';
import { Markdown, NodeLink } from '#renderer/ui/markdown.tsx';
import { Badge, Clipped, Faint } from '#renderer/ui/marks.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { Callout, Loaded, Problem } from '#renderer/ui/states.tsx';
import { Time } from '#renderer/ui/time.tsx';
import { JobRequest } from '#renderer/vault/jobs/job-request.tsx';
import { limits } from '#shared/limits.ts';
import type { Input, Reply } from '#shared/operations/index.ts';
import type { Batch } from '#shared/operations/oversight/approvals.ts';
import { ActionScripts } from './action-scripts.tsx';
import styles from './approvals.module.css';
import { EnvironmentBadge, RequestBar, StatusBadge } from './request-row.tsx';

/** How far an approval reaches. A number is the minutes for which the work may do anything on the destination. */
const scopes = ['once', 'always', '15', '60'] as const;

interface DecisionProps {
  batch: Batch;
  ticked: string[];
  /** Something that the owner should see first has yet to come. */
  isEarly?: boolean;
}

/** No form and no focus of its own: approving takes a press on that very button. */
function Decision({ batch, ticked, isEarly }: DecisionProps): ReactNode {
  const { t } = useTranslation();
  const [typed, setTyped] = useDraft(`${batch.id} comment`, '');
  const write = useWrite('approval.decide');
  const comment = typed.trim() || undefined;
  const total = batch.actions.length;
  const [chosenScope, setScope] = useDraft<(typeof scopes)[number]>(`${batch.id} scope`, 'once');
  // Allowing anything for a time would also allow what was left unticked.
  const offered = ticked.length === total ? scopes : scopes.slice(0, 2);
  const scope = offered.includes(chosenScope) ? chosenScope : 'once';
  const reach = { always: scope === 'always' || undefined, minutes: Number(scope) || undefined };
  const decide = (decision: Input<'approval.decide'>['decision'], actions?: string[]): void =>
    write.mutate({ id: batch.id, decision, actions, comment, ...(decision === 'approve' && reach) });
  return (
    <>
      <div className={styles.terms} data-tall-on-phone>
        <Field
          label={t('approvals.comment')}
          placeholder={t('approvals.commentHint')}
          rows={1}
          value={typed}
          onChange={setTyped}
        />
        <Select
          label={t('approvals.scope')}
          value={scope}
          options={offered.map((value) => ({
            value,
            label:
              value === 'once' || value === 'always'
                ? t(`approvals.${value}`)
                : t('approvals.forMinutes', { minutes: value }),
          }))}
          onChange={setScope}
        />
      </div>
      {scope !== 'once' && batch.clean !== undefined && (
        <Callout tone="attention" icon={Repeat}>
          {t('approvals.unbound')}
        </Callout>
      )}
      <Problem error={write.error} />
      <Inline>
        <Button variant="danger" focusKey="R" isDisabled={write.isPending} onPress={() => decide('reject')}>
          {t('approvals.reject')}
        </Button>
        <Button isDisabled={write.isPending || !comment} onPress={() => decide('request_changes')}>
          {t('approvals.askChanges')}
        </Button>
        <Spacer />
        <Button
          focusKey="A"
          isDisabled={write.isPending || isEarly || ticked.length === 0}
          onPress={() => decide('approve', ticked)}
        >
          {ticked.length === total
            ? t('approvals.approveAll', { count: total })
            : t('approvals.approveSome', { ticked: ticked.length, total })}
        </Button>
      </Inline>
    </>
  );
}

function Folder({ path }: { path: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Facts>
      <Fact name={t('approvals.folder')}>
        <ExactText>{path}</ExactText>
      </Fact>
    </Facts>
  );
}

/** The state of the working tree to which an approval for one run is bound. */
function Code({ batch, onCompare }: { batch: Batch; onCompare: () => void }): ReactNode {
  const { t } = useTranslation();
  const { commit, clean: isClean, environment } = batch;
  return (
    <>
      <Facts>
        <Fact name={t('approvals.commit')}>
          <Inline>
            {commit && <ExactText>{commit.slice(0, 10)}</ExactText>}
            <Badge tone={isClean ? 'neutral' : 'attention'}>
              {t(isClean ? 'approvals.clean' : 'approvals.uncommitted')}
            </Badge>
          </Inline>
        </Fact>
      </Facts>
      {environment === 'production' && (
        <Inline>
          <Button onPress={onCompare}>{t('deploys.compare')}</Button>
        </Inline>
      )}
    </>
  );
}

function BatchPane({ batch }: { batch: Reply<'approval.get'> }): ReactNode {
  const { t } = useTranslation();
  const waits = batch.status === 'pending';
  const grants = useRead('grant.list', { limit: limits.pageItems }, { enabled: !waits }).data?.items ?? [];
  const isStanding = grants.some(
    ({ command, destination, expiresAt }) =>
      !expiresAt &&
      destination === batch.destination &&
      batch.actions.some((action) => action.status === 'approved' && action.command === command),
  );
  const folders = new Set(batch.actions.map(({ cwd }) => cwd));
  const [sharedFolder] = folders.size === 1 ? folders : [];
  const [ticked, setTicked] = useDraft(
    `${batch.id} ticks`,
    batch.actions.map(({ id }) => id),
  );
  const tick = (id: string, on: boolean): void =>
    setTicked(on ? [...ticked, id] : ticked.filter((other) => other !== id));

  // A command may ship code without its words saying so, and then the owner asks.
  const [isCompared, setCompared] = useState(batch.ships === true && batch.clean !== undefined);

  const request = (shipment?: ReactNode): ReactNode => (
    <>
      <div className={styles.destination} data-environment={batch.environment}>
        <Inline>
          {t('approvals.destination')} <NodeLink id={batch.destination} />
          <Spacer />
          <EnvironmentBadge environment={batch.environment} />
        </Inline>
        <h2>{inOrder(batch.destinationTitle)}</h2>
        {batch.hosts.length > 0 && <ExactText>{batch.hosts.join('  ')}</ExactText>}
      </div>
      {waits && <JobRequest work={batch.work} />}
      <Section title={t('approvals.commands', { count: batch.actions.length })}>
        <p className={styles.summary}>{inOrder(batch.summary)}</p>
        {sharedFolder && <Folder path={sharedFolder} />}
        {batch.clean !== undefined && !isCompared && (
          <Code batch={batch} onCompare={() => setCompared(true)} />
        )}
        {batch.actions.some(({ command, cwd }) => hasInvisibleCharacters(command + (cwd ?? ''))) && (
          <Callout tone="danger" icon={EyeOff}>
            {t('approvals.invisible')}
          </Callout>
        )}
        {batch.actions.map(
          ({ id, command, why, cwd, status, scripts, usedAt, loses, losesWording, pattern }) => (
            <div key={id} className={styles.action}>
              <div className={styles.command}>
                {waits ? (
                  <Checkbox isSelected={ticked.includes(id)} onChange={(on) => tick(id, on)}>
                    <ExactText>{command}</ExactText>
                  </Checkbox>
                ) : (
                  <>
                    <ExactText>{command}</ExactText>
                    {status !== 'pending' && <StatusBadge status={status} />}
                  </>
                )}
              </div>
              <div className={styles.reason}>
                <Markdown>{why}</Markdown>
                {loses && loses.length > 0 && (
                  <Callout tone="danger" icon={Trash2}>
                    {loses.map((loss, index) => (
                      <p key={index}>
                        {inOrder(t('approvals.loses', { loss: worded(loss, losesWording?.[index]) }))}
                      </p>
                    ))}
                  </Callout>
                )}
                {cwd && !sharedFolder && <Folder path={cwd} />}
                {usedAt && (
                  <Facts>
                    <Fact name={t('approvals.used')}>
                      <Time at={usedAt} />
                    </Fact>
                  </Facts>
                )}
              </div>
              {Boolean(scripts?.length) && <ActionScripts action={id} waits={waits} />}
              {status !== 'rejected' && <LookOffer resource={batch.destination} pattern={pattern} />}
            </div>
          ),
        )}
      </Section>
      {shipment}
      {batch.decidedAt && (
        <Facts>
          <Fact name={t('approvals.decided')}>
            <Time at={batch.decidedAt} />
          </Fact>
          {batch.expiresAt &&
            batch.actions.some(({ status, usedAt }) => status === 'approved' && !usedAt) && (
              <Fact name={t('approvals.expiry')}>
                {isStanding ? t('approvals.untilRevoked') : <Time at={batch.expiresAt} />}
              </Fact>
            )}
          {batch.comment && (
            <Fact name={t('approvals.comment')}>
              <Markdown>{batch.comment}</Markdown>
            </Fact>
          )}
        </Facts>
      )}
      <Section title={t('approvals.workAndRules')}>
        <Rows>
          <LinkRow to={batch.work}>
            <NodeIcon card={{ type: 'work' }} />
            <Clipped>{batch.workTitle}</Clipped>
            <Faint>{batch.work}</Faint>
          </LinkRow>
          {batch.rules.map((rule) => (
            <LinkRow key={rule.id} to={rule.id}>
              <NodeLine node={rule} />
            </LinkRow>
          ))}
        </Rows>
      </Section>
    </>
  );
  const bar = <RequestBar request={batch} />;
  const decision = (isEarly?: boolean): ReactNode => (
    <Decision batch={batch} ticked={ticked} isEarly={isEarly} />
  );
  return isCompared ? (
    <ShipmentPane batch={batch} bar={bar} decision={decision}>
      {request}
    </ShipmentPane>
  ) : (
    <DetailPane label={batch.id} bar={bar} footer={waits && decision()}>
      {request()}
    </DetailPane>
  );
}

export function BatchDetail({ id }: { id: string }): ReactNode {
  return <Loaded query={useRead('approval.get', { id })}>{(batch) => <BatchPane batch={batch} />}</Loaded>;
}
