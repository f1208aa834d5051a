import type { Generated } from 'kysely';
import { type LaunchRole } from '#shared/vocabulary.ts';
import type { Flag, Json, Moment } from './columns.ts';

interface Sessions {
  key: Generated<number>;
  name: string;
  person: string;
  parent: number | null;
  /** The name of the undelegated session at the top of its tree. */
  root: string;
  depth: Generated<number>;
  /** Where it was delegated, so that its profile still binds it when it calls from elsewhere. */
  project: string | null;
  profile: string | null;
  inheritance: Json | null;
  host: string | null;
  token_hash: string | null;
  /** The host's id of the subagent that acts as this session. */
  subagent: string | null;
  /** It has read a confidential node, or was delegated by a session that had. */
  tainted: Generated<Flag>;
  /** Set for one that Telar launched. A planner and a reviewer may only read. */
  role: LaunchRole | null;
  /** A hook has called for it. */
  hooked: Generated<Flag>;
  /** Where it made its first call. */
  folder: string | null;
  /** Titles made from what the user asked, as the host passed it on. */
  first_request: string | null;
  last_request: string | null;
  requested_at: Moment | null;
  started_at: Moment;
  expires_at: Moment | null;
  ended_at: Moment | null;
}

export interface IdentityTables {
  owner: { person: string; name: string; signing_key: Json };
  pin_failures: { channel: string; failures: number; at: Moment };
  sessions: Sessions;
  /** The telar.json that is in force. */
  organisations: { project: string; text: string; parsed: Json };
  removed_projects: { project: string };
  projects: {
    key: Generated<number>;
    id: string;
    name: string;
    path: string;
    remote: string | null;
    /** What else its folder keeps when it is moved. Null until the folder has been seen. */
    marks: Json | null;
    /** The ids of the projects inside which it was added, nearest first. */
    ancestors: Generated<Json>;
    resource: string;
  };
}
