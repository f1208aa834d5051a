import { BadgeCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useAct } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { useDraft } from '#renderer/ui/draft.ts';
import { Field } from '#renderer/ui/fields.tsx';
import { Inline, Spacer } from '#renderer/ui/layout.tsx';
import { Clipped, Faint, ToneIcon } from '#renderer/ui/marks.tsx';
import { Problem } from '#renderer/ui/states.tsx';
import { Time } from '#renderer/ui/time.tsx';
import { TwoLines } from '#renderer/ui/virtual-list.tsx';
import type { Summary } from '#shared/cards.ts';

export function AcceptanceRow({ work }: { work: Summary }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <ToneIcon tone="neutral" icon={BadgeCheck} />
      <TwoLines
        first={<Clipped>{work.title}</Clipped>}
        second={
          <>
            <Clipped>
              {t('queue.acceptance.waits')} · {work.id}
            </Clipped>
            <Faint>
              <Time at={work.updatedAt} />
            </Faint>
          </>
        }
      />
    </>
  );
}

export function AcceptanceDecision({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const [evidence, setEvidence] = useDraft(`${id} evidence`, '');
  // The draft is cleared, because the same work may come back for another look.
  const verdict = useAct((operation: 'work.accept' | 'work.reject') =>
    call(operation, { id, evidence }).then(() => setEvidence(undefined)),
  );
  const isBlank = evidence.trim() === '';
  return (
    <>
      <Problem error={verdict.error} />
      <Field label={t('queue.acceptance.evidence')} value={evidence} onChange={setEvidence} />
      <Inline>
        <Button
          variant="danger"
          isDisabled={isBlank}
          isPending={verdict.isPending}
          onPress={() => verdict.mutate('work.reject')}
        >
          {t('queue.acceptance.reject')}
        </Button>
        <Spacer />
        <Button
          isDisabled={isBlank}
          isPending={verdict.isPending}
          onPress={() => verdict.mutate('work.accept')}
        >
          {t('queue.acceptance.accept')}
        </Button>
      </Inline>
    </>
  );
}
