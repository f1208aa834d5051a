import type { Failure, Outcome } from './errors.ts';
import type { LoomEvent } from './events.ts';

export interface PageRequest {
  operation: string;
  input: unknown;
  /** The owner's token. Absent before sign-in. */
  bearer?: string;
  idempotencyKey?: string;
}

export type CoreState =
  | { phase: 'starting' | 'running' | 'restarting' }
  | { phase: 'failed'; failure: Failure };

export type Language = 'en' | 'es';

export type PathKind = 'folder' | 'file';

export type Opener = 'terminal' | 'editor';

/** All that the page can ask of the app. Each name is an IPC channel. */
export interface Requests {
  call: (call: PageRequest) => Promise<Outcome>;
  coreState: () => Promise<CoreState>;
  /** Tries again after the core has failed. */
  startCore: () => Promise<void>;
  pickPath: (kind: PathKind) => Promise<string | undefined>;
  openLink: (url: string) => Promise<void>;
  /** Makes the menus, the tray and notifications speak as the page does. */
  setLanguage: (language: Language) => Promise<void>;
  openDemo: () => Promise<void>;
  /** Opens a launch's worktree, or goes on with its conversation. False if no such program could be started. */
  openLaunch: (request: { id: string; opener: Opener; bearer: string }) => Promise<boolean>;
  startsAtLogin: () => Promise<boolean>;
  setStartsAtLogin: (starts: boolean) => Promise<void>;
}

/** The actions of the page that the native menu offers too. */
export type MenuAction =
  | 'new-work'
  | 'add-project'
  | 'import'
  | 'settings'
  | 'search'
  | 'keys'
  | 'back'
  | 'forward';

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

/** What only the app can do. In a browser, paths are typed and the rest is not offered. */
type Native = 'pickPath' | 'openDemo' | 'openLaunch' | 'setLanguage' | 'startsAtLogin' | 'setStartsAtLogin';

/** The page's only way out. */
export type Transport = Omit<Bridge, Native> & Partial<Pick<Bridge, Native>>;

export const announcementChannel = 'announcement';

/** Stored text is untrusted, so a link in it may lead to the web or to mail and nowhere else. */
export function isSafeLink(url: string): boolean {
  return ['https:', 'http:', 'mailto:'].includes(URL.parse(url)?.protocol ?? '');
}

/** The page shows text that agents wrote. Should that ever run, it can load nothing and reach only its own origin. */
export const contentSecurityPolicy = [
  "default-src 'none'",
  // The diff's highlighter is WebAssembly, and colours its text with inline styles.
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');
