import { BadgeCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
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
  const [evidence, setEvidence] = useState('');
  const accept = useWrite('work.accept');
  const reject = useWrite('work.reject');
  const isBlank = evidence.trim() === '';
  return (
    <>
      <Problem error={reject.error ?? accept.error} />
      <Field label={t('queue.acceptance.evidence')} value={evidence} onChange={setEvidence} />
      <Inline>
        <Button
          variant="danger"
          isDisabled={isBlank}
          isPending={reject.isPending}
          onPress={() => reject.mutate({ id, evidence })}
        >
          {t('queue.acceptance.reject')}
        </Button>
        <Spacer />
        <Button
          isDisabled={isBlank}
          isPending={accept.isPending}
          onPress={() => accept.mutate({ id, evidence })}
        >
          {t('queue.acceptance.accept')}
        </Button>
      </Inline>
    </>
  );
}
