import type { ReactNode } from 'react';
import { useRead } from '#renderer/transport/queries.ts';
import { hostSigns } from '#shared/hosts.ts';
import type { SessionSketch } from '#shared/operations/hosts/watch.ts';

/** A session with no host has a name that a person chose. */
export function nameOf({ session, host, folder, request }: SessionSketch): string {
  if (host === undefined) return session;
  const delegate = /\/([^/]+)$/.exec(session)?.[1];
  return [hostSigns[host].title, folder?.split(/[\\/]/).at(-1), request ?? delegate]
    .filter(Boolean)
    .join(' · ');
}

export function SessionName({ session }: { session: string }): ReactNode {
  const { data = { session } } = useRead('session.get', { name: session });
  return <span title={session}>{nameOf(data)}</span>;
}
