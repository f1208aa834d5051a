import { CircleCheck, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { Markdown } from '#renderer/ui/markdown.tsx';
import { warningsOf, worded } from '#renderer/ui/messages/words.ts';
import { Callout, Problem } from '#renderer/ui/states.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import { Warnings } from '#renderer/ui/warnings.tsx';
import { TelarError, toFailure, type Failure } from '#shared/errors.ts';
import type { Landing } from '#shared/operations/queue/landing.ts';
import { Output } from '../evidence/output.tsx';

/** What is wrong with the work, and not with the owner's checkout or tools. */
const faultsOfWork = new Set(['landing.conflict', 'landing.checkFailed', 'landing.gitRefused']);

/** The last attempt on a work, unless the work has been finished again since. */
export function useLanding(id: string, finishedAt = ''): Landing | undefined {
  const landing = useRead('landing.get', { id }).data?.landing;
  return landing && landing.startedAt >= finishedAt ? landing : undefined;
}

export function failureIn(landing: Landing | undefined): Error | undefined {
  return landing?.failure && TelarError.from(landing.failure as Failure);
}

/** The words to send work back with, if an agent can mend what kept it from landing. */
export function forAnAgent(failure: Error | null | undefined): string | undefined {
  return failure instanceof TelarError && faultsOfWork.has(failure.wording?.key ?? '')
    ? failure.message
    : undefined;
}

function Running({ id, landing }: { id: string; landing: Landing | undefined }): ReactNode {
  const { t } = useTranslation();
  const stop = landing && (
    <Button focusKey="S" onPress={() => reportFailure(call('landing.stop', { id }))}>
      {t('landing.stop')}
    </Button>
  );
  return (
    <>
      <Callout tone="accent" icon={Hourglass} role="status" action={stop}>
        {inOrder(landing?.step ? worded(landing.step, landing.stepWording) : t('landing.starting'))}…
      </Callout>
      {landing?.output && <Output text={landing.output} />}
    </>
  );
}

/** What a check or a hook printed is taken out of the message, and shown as output. */
function Failed({ failure }: { failure: Error }): ReactNode {
  const { wording, ...rest } = toFailure(failure);
  const output = wording?.values?.output;
  if (!wording || typeof output !== 'string') return <Problem error={failure} />;
  const values = { ...wording.values, output: '' };
  return (
    <>
      <Problem error={TelarError.from({ ...rest, wording: { ...wording, values } })} />
      {output && <Output text={output} />}
    </>
  );
}

function Done({ landing }: { landing: Landing }): ReactNode {
  const { t } = useTranslation();
  const { url, branch = '', commit = '', output } = landing;
  return (
    <>
      {landing.kind !== 'join' && (url || commit) && (
        <Callout tone="success" icon={CircleCheck} role="status">
          {url ? (
            <Markdown>{t('landing.published', { url })}</Markdown>
          ) : (
            <p>{inOrder(t('landing.landed', { branch, commit: commit.slice(0, 10) }))}</p>
          )}
          {output && (
            <details>
              <summary>{t('evidence.output')}</summary>
              <Output text={output} />
            </details>
          )}
        </Callout>
      )}
      <Warnings warnings={warningsOf(landing)} />
    </>
  );
}

interface Props {
  id: string;
  landing: Landing | undefined;
  isUnderWay: boolean;
  failure: Error | undefined;
}

export function LandingStatus({ id, landing, isUnderWay, failure }: Props): ReactNode {
  if (isUnderWay) return <Running id={id} landing={landing?.status === 'running' ? landing : undefined} />;
  if (failure) return <Failed failure={failure} />;
  return landing && <Done landing={landing} />;
}
