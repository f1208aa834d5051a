import type { Failure, Outcome } from './errors.ts';
import type { LoomEvent } from './events.ts';

export interface Call {
  operation: string;
  input: unknown;
  /** The owner's token. Absent before sign-in. */
  bearer?: string;
  idempotencyKey?: string;
}

export type CoreState =
  | { phase: 'starting' | 'running' | 'restarting' }
  | { phase: 'failed'; failure: Failure };

export type PathKind = 'folder' | 'file';

/** All that the page can ask of the app. Each name is an IPC channel. */
export interface Requests {
  call: (call: Call) => Promise<Outcome>;
  coreState: () => Promise<CoreState>;
  /** Tries again after the core has failed. */
  startCore: () => Promise<void>;
  pickPath: (kind: PathKind) => Promise<string | undefined>;
  openLink: (url: string) => Promise<void>;
}

/** The actions of the page that the native menu offers too. */
export type MenuAction = 'new-work' | 'add-project' | 'import' | 'search' | 'keys';

/** All that the app tells the page unasked. */
export type Announcement =
  | LoomEvent
  | { type: 'core'; state: CoreState }
  | { type: 'open'; id: string }
  | { type: 'action'; action: MenuAction };

/** What the preload script puts on `window.telar`. */
export interface Bridge extends Requests {
  listen: (listener: (announcement: Announcement) => void) => () => void;
}

export const announcementChannel = 'announcement';

/** Stored text is untrusted, so a link in it may lead to the web or to mail and nowhere else. */
export function isSafeLink(url: string): boolean {
  return ['https:', 'http:', 'mailto:'].includes(URL.parse(url)?.protocol ?? '');
}
