import { Eye, History as HistoryIcon, Play, Plus, RefreshCw, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useSessionName } from '#renderer/hosts/watch/session-name.tsx';
import { usePages } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { DetailPane, Fact, Facts, Split } from '#renderer/ui/layout.tsx';
import { Clipped, Faint, ToneIcon } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Empty, Loaded } from '#renderer/ui/states.tsx';
import { Time } from '#renderer/ui/time.tsx';
import { TwoLines, VirtualList } from '#renderer/ui/virtual-list.tsx';
import type { Reply } from '#shared/operations/index.ts';

type SecretEvent = Omit<Reply<'secret.history'>['items'][number], 'id'>;

const icons = { added: Plus, rotated: RefreshCw, used: Play, shown: Eye, removed: Trash2 };

function useTitle({ name, event, by }: SecretEvent): string {
  const { t } = useTranslation();
  return t(`vault.events.${event}`, { by: useSessionName(by), name });
}

export function EventRow({ event }: { event: SecretEvent }): ReactNode {
  const { event: kind, work, command, at } = event;
  const title = useTitle(event);
  return (
    <>
      <ToneIcon tone={kind === 'used' ? 'accent' : 'neutral'} icon={icons[kind]} />
      <TwoLines
        first={
          <>
            <Clipped>{title}</Clipped>
            <Faint>
              <Time at={at} />
            </Faint>
          </>
        }
        second={
          command && (
            <>
              <Clipped>{command}</Clipped>
              <Faint>{work}</Faint>
            </>
          )
        }
      />
    </>
  );
}

function EventDetail({ event }: { event: SecretEvent }): ReactNode {
  const { work, command, at } = event;
  const { t } = useTranslation();
  const { open } = useNavigation();
  const title = useTitle(event);
  return (
    <DetailPane
      label={title}
      bar={
        <>
          <Clipped>{title}</Clipped>
          {work && <Button onPress={() => open(work)}>{work}</Button>}
        </>
      }
    >
      <Facts>
        <Fact name={t('vault.when')}>{t('ui.moment', { at: new Date(at) })}</Fact>
        {command && (
          <Fact name={t('vault.command')}>
            <ExactText>{command}</ExactText>
          </Fact>
        )}
      </Facts>
    </DetailPane>
  );
}

export function History(): ReactNode {
  const { t } = useTranslation();
  const { item } = useNavigation();
  const pages = usePages('secret.history', {});
  const events = pages.data?.map((event) => ({ ...event, id: String(event.id) })) ?? [];
  const selected = events.find(({ id }) => id === item);
  return (
    <Split detail={selected && <EventDetail event={selected} />}>
      <Loaded query={pages}>
        {() =>
          events.length === 0 ? (
            <Empty
              icon={HistoryIcon}
              title={t('vault.noHistory')}
              text={t('vault.noHistoryText')}
              command="telar run --secret NAME -- COMMAND"
            />
          ) : (
            <VirtualList
              label={t('vault.views.history')}
              items={events}
              rowHeight={54}
              loadMore={pages.loadMore}
            >
              {(event) => <EventRow event={event} />}
            </VirtualList>
          )
        }
      </Loaded>
    </Split>
  );
}
