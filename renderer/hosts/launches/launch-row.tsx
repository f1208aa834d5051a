import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '#renderer/transport/queries.ts';
import { LinkRow } from '#renderer/ui/layout.tsx';
import { Clipped, Faint, ToneIcon } from '#renderer/ui/marks.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Time } from '#renderer/ui/time.tsx';
import { TwoLines } from '#renderer/ui/virtual-list.tsx';
import type { Launch } from '#shared/operations/hosts/launches.ts';
import { hostAndModel, LaunchBadge } from './launch-marks.tsx';
import { showAgent } from './places.ts';

export function LaunchRow({ launch }: { launch: Launch }): ReactNode {
  const navigation = useNavigation();
  const { work, reason, reasonWording, startedAt } = launch;
  const title = useRead('node.get', { id: work, withLinks: false }).data?.title;
  return (
    <LinkRow to={() => showAgent(navigation, work)}>
      <ToneIcon tone="accent" icon={Bot} />
      <TwoLines
        first={
          <>
            <Clipped>{title ?? work}</Clipped>
            <LaunchBadge launch={launch} />
          </>
        }
        second={
          <>
            <Clipped>
              {hostAndModel(launch)}
              {reason && ` · ${worded(reason, reasonWording)}`}
            </Clipped>
            <Faint>
              <Time at={startedAt} />
            </Faint>
          </>
        }
      />
    </LinkRow>
  );
}
