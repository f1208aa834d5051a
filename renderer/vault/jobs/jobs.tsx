import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { usePages } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { LinkRow, Rows, Section } from '#renderer/ui/layout.tsx';
import { Clipped, ToneIcon } from '#renderer/ui/marks.tsx';
import { Time } from '#renderer/ui/time.tsx';
import { TwoLines } from '#renderer/ui/virtual-list.tsx';
import { limits } from '#shared/limits.ts';
import type { JobSummary } from '#shared/operations/vault/jobs.ts';
import { PermissionBadge, RunBadge } from './job-marks.tsx';

function JobRows({ jobs }: { jobs: JobSummary[] }): ReactNode {
  return (
    <Rows>
      {jobs.map((job) => (
        <LinkRow key={job.id} to={job.id}>
          <ToneIcon tone="neutral" icon={CalendarClock} />
          <TwoLines
            first={
              <>
                <Clipped>{job.title}</Clipped>
                {job.request ? <PermissionBadge job={job} /> : <RunBadge status={job.status} />}
              </>
            }
            second={<Time at={job.startedAt} />}
          />
        </LinkRow>
      ))}
    </Rows>
  );
}

/** Takes no room until `telar run --work` has run a job. */
export function Jobs(): ReactNode {
  const { t } = useTranslation();
  const { data: jobs = [], hasMore, loadMore } = usePages('job.list', {});
  if (jobs.length === 0) return null;
  return (
    <Section title={t('runs.jobs')}>
      <JobRows jobs={jobs} />
      {hasMore && <Button onPress={loadMore}>{t('ui.showMore')}</Button>}
    </Section>
  );
}

/** Those for which a secret opens while the vault is locked. */
export function JobsWithCopy({ secret }: { secret: string }): ReactNode {
  const { t } = useTranslation();
  const { data = [] } = usePages('job.list', { limit: limits.pageItems });
  const jobs = data.filter(({ permission }) => permission?.keychain && permission.secrets.includes(secret));
  if (jobs.length === 0) return null;
  return (
    <Section title={t('runs.withCopy')}>
      <JobRows jobs={jobs} />
    </Section>
  );
}
