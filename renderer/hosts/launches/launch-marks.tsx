import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Badge, type Tone } from '#renderer/ui/marks.tsx';
import { hostSigns } from '#shared/hosts.ts';
import type { Launch } from '#shared/operations/hosts/launches.ts';
import type { LaunchStatus } from '#shared/vocabulary.ts';

export const statusTones: Record<LaunchStatus, Tone> = {
  starting: 'accent',
  running: 'accent',
  waiting: 'attention',
  finished: 'success',
  failed: 'danger',
  stopped: 'neutral',
};

export function useLiveLaunches(): Launch[] {
  return useRead('launch.list', { live: true }).data?.items ?? [];
}

export function hostAndModel({ host, model }: Pick<Launch, 'host' | 'model'>): string {
  return model ? `${hostSigns[host].title} · ${model}` : hostSigns[host].title;
}

export function LaunchBadge({ launch: { status, waitsFor, role } }: { launch: Launch }): ReactNode {
  const { t } = useTranslation();
  return (
    <Badge tone={waitsFor === 'turn' ? 'neutral' : statusTones[status]}>
      {status === 'running'
        ? t(`launches.doing.${role}`)
        : status === 'waiting' && waitsFor
          ? t(`launches.waitsFor.${waitsFor}`)
          : t(`launches.status.${status}`)}
    </Badge>
  );
}
