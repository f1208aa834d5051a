import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { hostSigns } from '#shared/hosts.ts';
import type { SessionSketch } from '#shared/operations/hosts/watch.ts';
import { importerName } from '#shared/vocabulary.ts';

/** A session with no host has a name that a person chose. */
export function nameOf({ session, host, folder, request }: SessionSketch): string {
  if (host === undefined) return session;
  const delegate = /\/([^/]+)$/.exec(session)?.[1];
  return [hostSigns[host].title, folder?.split(/[\\/]/).at(-1), request ?? delegate]
    .filter(Boolean)
    .join(' · ');
}

function useSketch(session: string): SessionSketch {
  const { t } = useTranslation();
  const { data = { session } } = useRead('session.get', { name: session }, { enabled: session !== '' });
  return session === importerName ? { session: t('authorship.imported') } : data;
}

export function useSessionName(session: string): string {
  return nameOf(useSketch(session));
}

interface Props {
  session: string;
  /** The title beside which it stands. Work that opened itself is titled from the request, which is not said twice. */
  beside?: string;
}

/** Its place may cut it short, so the tooltip has all of it, and the id that commands take. */
export function SessionName({ session, beside }: Props): ReactNode {
  const sketch = useSketch(session);
  const shown = nameOf(sketch.request === beside ? { ...sketch, request: undefined } : sketch);
  return <span title={[...new Set([nameOf(sketch), session])].join('\n')}>{shown}</span>;
}
