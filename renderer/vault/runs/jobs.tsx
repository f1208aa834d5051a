import { CalendarClock, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { usePages } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { LinkRow, Rows, Section } from '#renderer/ui/layout.tsx';
import { Badge, Clipped, Faint, ToneIcon } from '#renderer/ui/marks.tsx';
import { Time } from '#renderer/ui/time.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';

const tones = { running: 'accent', succeeded: 'success', failed: 'danger', missed: 'danger' } as const;

/** Takes no room until `telar run --work` has run a job. */
export function Jobs(): ReactNode {
  const { t } = useTranslation();
  const { data: jobs = [], hasMore, loadMore } = usePages('job.list', {});
  if (jobs.length === 0) return null;
  return (
    <Section title={t('runs.jobs')}>
      <Rows>
        {jobs.map(({ id, title, status, work, startedAt }) => (
          <LinkRow
            key={id}
            to={work}
            action={
              <Button
                variant="quiet"
                icon={X}
                aria-label={t('runs.forget', { title })}
                onPress={() => reportFailure(call('job.forget', { id }))}
              />
            }
          >
            <ToneIcon tone="neutral" icon={CalendarClock} />
            <Clipped>{title}</Clipped>
            <Faint>
              <Time at={startedAt} />
            </Faint>
            <Badge tone={tones[status]}>{t(`runs.status.${status}`)}</Badge>
          </LinkRow>
        ))}
      </Rows>
      {hasMore && <Button onPress={loadMore}>{t('ui.showMore')}</Button>}
    </Section>
  );
}
