const addingAiShares = /* sql */ `on conflict do update set
  ai_reviewed = ai_reviewed + excluded.ai_reviewed, ai_unreviewed = ai_unreviewed + excluded.ai_unreviewed`;
const addingShares = /* sql */ `${addingAiShares},
  human = human + excluded.human, imported = imported + excluded.imported`;

// Moments are milliseconds since 1970. db/tables.ts says what the columns mean.
export const initial = /* sql */ `
create table settings (name text primary key, value text not null) strict, without rowid;
create table counters (name text primary key, last integer not null) strict, without rowid;

create table journal (
  seq integer primary key autoincrement,
  at integer not null,
  actor text not null,
  session text,
  person text,
  operation text not null,
  outcome text not null,
  ids text not null,
  digest text,
  hash text not null
) strict;

create table replies (
  caller text not null,
  key text not null,
  request text not null,
  reply text not null,
  at integer not null,
  primary key (caller, key)
) strict;
create index replies_by_age on replies (at);

create table owner (
  person text primary key references nodes (id),
  name text not null,
  signing_key text not null
) strict;
create table pin_failures (channel text primary key, failures integer not null, at integer not null) strict;

create table vaults (
  key integer primary key,
  local_secret text not null,
  data_key text not null,
  succession text,
  set_aside_at integer
) strict;
create table secrets (
  key integer primary key,
  vault integer not null references vaults (key),
  name text not null,
  sealed text not null,
  version integer not null,
  updated_at integer not null,
  unique (vault, name)
) strict;
create table secret_events (
  key integer primary key,
  name text not null,
  event text not null,
  author text not null,
  work text references nodes (id),
  command text,
  at integer not null
) strict;
create index secret_events_by_name on secret_events (name, key);

create table jobs (
  key integer primary key,
  id text not null unique,
  digest text not null unique,
  work text not null references nodes (id),
  alert text references nodes (id),
  status text not null,
  started_at integer not null,
  every integer
) strict;
create table runs (
  key integer primary key,
  id text not null unique,
  work text not null references nodes (id),
  session text not null references sessions (name),
  step text,
  job text,
  command text not null,
  digest text not null,
  started_at integer not null,
  renewed_at integer not null,
  ended_at integer,
  exit_code integer,
  stdout text not null default '',
  stderr text not null default '',
  unique (work, step)
) strict;
create index running_jobs on runs (job) where job is not null and ended_at is null;

create table sessions (
  key integer primary key,
  name text not null unique,
  person text not null references nodes (id),
  parent integer references sessions (key),
  root text not null,
  depth integer not null default 0,
  project text references projects (id),
  profile text,
  inheritance text,
  host text,
  token_hash text unique,
  subagent text,
  tainted integer not null default 0,
  started_at integer not null,
  expires_at integer,
  ended_at integer
) strict;
create index sessions_by_parent on sessions (parent) where parent is not null;
create unique index sessions_by_subagent on sessions (root, subagent) where subagent is not null;

create index sessions_by_agent on sessions (host, profile);

create table budgets (scope text primary key, amounts text not null) strict, without rowid;
create table spending (
  account text primary key,
  actions integer not null,
  minutes real not null,
  tokens real not null,
  usd real not null,
  warned text
) strict, without rowid;
create table usage_sources (
  root text not null,
  source text not null,
  tokens real not null,
  usd real not null,
  primary key (root, source)
) strict, without rowid;

create table agents (id text primary key, level integer not null, paused integer not null) strict, without rowid;
create table evaluations (
  agent text not null,
  work text not null references nodes (id),
  kind text not null,
  passed integer not null,
  at integer not null
) strict;
create index evaluations_by_agent on evaluations (agent, at);
create index evaluations_by_work on evaluations (work);
create table trusts (
  agent text not null,
  destination text not null references nodes (id),
  signature text not null,
  primary key (agent, destination)
) strict, without rowid;
create table deeds (
  id integer primary key,
  agent text not null,
  work text not null references nodes (id),
  destination text not null references nodes (id),
  command text not null,
  reviewed integer not null default 0,
  at integer not null
) strict;
create index deeds_by_agent on deeds (agent, reviewed, id);

create table organisations (
  project text primary key references projects (id),
  text text not null,
  parsed text not null
) strict;

create table projects (
  key integer primary key,
  id text not null unique,
  name text not null,
  path text not null unique,
  remote text,
  resource text not null references nodes (id) deferrable initially deferred
) strict;

create table nodes (
  key integer primary key,
  id text not null unique,
  type text not null,
  status text not null,
  version integer not null,
  project text references projects (id) deferrable initially deferred,
  external_id text,
  confidential integer not null default 0,
  created_at integer not null,
  updated_at integer not null,
  title text not null,
  priority integer,
  labels text,
  profile text,
  not_before integer,
  trigger text,
  environment text,
  topic text,
  starts_at integer default 0,
  ready_at integer,
  ticked text not null default '[]',
  closed_at integer,
  cancelled integer not null default 0
) strict;
create index nodes_by_type on nodes (type, key);
create index nodes_by_status on nodes (status, type, key);
create index confidential on nodes (id) where confidential = 1;
create index production on nodes (project) where environment = 'production';
create index rules_by_topic on nodes (status, topic, key) where topic is not null;
create index rules_by_trigger on nodes (trigger, key) where trigger is not null;
create index ready_work on nodes (priority, created_at, key, ready_at, profile) where ready_at is not null;
create index ready_work_by_project on nodes (project, priority, created_at, key, ready_at, profile)
  where ready_at is not null;
create index unclosed_work on nodes (priority, created_at, key) where priority is not null and closed_at is null;
create index unclosed_work_by_status on nodes (status, priority, created_at, key)
  where priority is not null and closed_at is null;
create index closed_work on nodes (closed_at, key) where closed_at is not null;

create table work_counts (
  project text not null,
  status text not null,
  count integer not null,
  primary key (project, status)
) strict, without rowid;
create trigger count_new_work after insert on nodes when new.type = 'work' begin
  insert into work_counts values (coalesce(new.project, ''), new.status, 1)
    on conflict do update set count = count + 1;
end;
create trigger count_moved_work after update of status, project on nodes when new.type = 'work' begin
  update work_counts set count = count - 1 where project = coalesce(old.project, '') and status = old.status;
  insert into work_counts values (coalesce(new.project, ''), new.status, 1)
    on conflict do update set count = count + 1;
end;

create table revisions (
  node text not null references nodes (id),
  version integer not null,
  card text not null,
  attribution text not null,
  correction text,
  author_kind text not null,
  author text not null,
  at integer not null,
  primary key (node, version)
) strict;

create table links (
  source text not null references nodes (id),
  relation text not null,
  target text not null references nodes (id),
  primary key (source, relation, target)
) strict, without rowid;
create index links_by_target on links (target, relation, source);

create table log (
  id integer primary key,
  work text not null references nodes (id),
  kind text not null,
  text text not null,
  why text,
  characters integer not null,
  author_kind text not null,
  author text not null,
  at integer not null
) strict;
create index log_by_work on log (work, id);
create index log_by_kind on log (work, kind, id);

create table lessons (
  node text not null references nodes (id),
  line integer not null references log (id),
  primary key (node, line)
) strict, without rowid;
create index lessons_by_line on lessons (line);

create table reports (name text primary key, filter text not null, author_kind text not null, author text not null) strict;

create virtual table card_search using fts5 (
  title, text, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
);
create virtual table log_search using fts5 (
  text, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
);

create table authorship (
  node text primary key references nodes (id),
  human integer not null default 0,
  ai_reviewed integer not null default 0,
  ai_unreviewed integer not null default 0,
  imported integer not null default 0,
  reviewed_version integer not null default 0,
  reviewed_line integer not null default 0,
  loads integer not null default 0
) strict, without rowid;
create index reading_queue on authorship (loads, ai_unreviewed, node) where ai_unreviewed > 0;

create table session_authorship (
  node text not null references nodes (id),
  session text not null,
  ai_reviewed integer not null,
  ai_unreviewed integer not null,
  primary key (node, session)
) strict, without rowid;

create table authorship_totals (
  type text not null,
  project text not null,
  human integer not null,
  ai_reviewed integer not null,
  ai_unreviewed integer not null,
  imported integer not null,
  primary key (type, project)
) strict, without rowid;
create table session_totals (
  session text primary key,
  ai_reviewed integer not null,
  ai_unreviewed integer not null
) strict, without rowid;
create table authorship_days (
  day integer primary key,
  human integer not null,
  ai_reviewed integer not null,
  ai_unreviewed integer not null,
  imported integer not null
) strict;

create trigger total_authorship after update of human, ai_reviewed, ai_unreviewed, imported on authorship begin
  insert into authorship_totals
    select type, coalesce(project, ''), new.human - old.human, new.ai_reviewed - old.ai_reviewed,
      new.ai_unreviewed - old.ai_unreviewed, new.imported - old.imported
    from nodes where id = new.node and status != 'retired' ${addingShares};
end;
create trigger total_new_session after insert on session_authorship begin
  insert into session_totals select new.session, new.ai_reviewed, new.ai_unreviewed
    from nodes where id = new.node and status != 'retired' ${addingAiShares};
end;
create trigger total_session after update on session_authorship begin
  insert into session_totals
    select new.session, new.ai_reviewed - old.ai_reviewed, new.ai_unreviewed - old.ai_unreviewed
    from nodes where id = new.node and status != 'retired' ${addingAiShares};
end;
create trigger total_moved_node after update of status, project on nodes
  when (old.status = 'retired') != (new.status = 'retired') or old.project is not new.project begin
  insert into authorship_totals
    select old.type, coalesce(old.project, ''), -human, -ai_reviewed, -ai_unreviewed, -imported
    from authorship where node = old.id and old.status != 'retired' ${addingShares};
  insert into authorship_totals
    select new.type, coalesce(new.project, ''), human, ai_reviewed, ai_unreviewed, imported
    from authorship where node = new.id and new.status != 'retired' ${addingShares};
  insert into session_totals
    select session, sign * ai_reviewed, sign * ai_unreviewed
    from session_authorship, (select (old.status = 'retired') - (new.status = 'retired') as sign)
    where node = new.id ${addingAiShares};
end;

create table collections (
  key integer primary key,
  id text not null unique,
  started_at integer not null,
  finished_at integer,
  work text references nodes (id),
  follow_up text references nodes (id),
  before text not null,
  after text
) strict;
create table findings (
  key integer primary key,
  id text not null unique,
  run text references collections (id),
  kind text not null,
  cause text not null,
  node text not null references nodes (id),
  node_stamp text not null,
  other text references nodes (id),
  other_stamp text,
  amount integer,
  detail text,
  proposed_by text,
  state text not null,
  fix text,
  steps text,
  skipped text,
  decided_at integer
) strict;
create index findings_by_run on findings (run, kind, key);
create index findings_by_node on findings (node);
create index findings_by_other on findings (other) where other is not null;

create table leases (
  work text not null references nodes (id),
  generation integer not null,
  session text not null references sessions (name),
  state text not null,
  project text references projects (id),
  profile text,
  ttl integer not null,
  started_at integer not null,
  renewed_at integer not null,
  expires_at integer not null,
  ended_at integer,
  tree text,
  branch text,
  first_commit text,
  last_commit text,
  shown_line integer not null,
  reminded integer not null default 0,
  primary key (work, generation)
) strict, without rowid;
create unique index one_holder on leases (work) where state = 'live';
create unique index one_lease_a_session on leases (session) where state in ('live', 'expired');
create index leases_by_expiry on leases (expires_at) where state = 'live';
create index leases_by_session on leases (session, ended_at);

create table holds (
  work text primary key references nodes (id),
  evidence text not null,
  needed text not null,
  author text not null,
  at integer not null
) strict;

create table imported (
  node text primary key references nodes (id),
  format text not null,
  source_id text not null,
  baseline text not null
) strict;
create index imported_by_source on imported (format, source_id);

create table touches (
  work text not null references nodes (id),
  path text not null,
  primary key (work, path)
) strict, without rowid;
create index touches_by_path on touches (path);

create table check_results (
  work text not null references nodes (id),
  rule text not null,
  command text not null,
  exit_code integer not null,
  output text not null,
  at integer not null,
  primary key (work, rule)
) strict;

create table receipts (
  id integer primary key,
  session text not null references sessions (name),
  work text not null references nodes (id),
  delivered text not null,
  omitted text not null,
  after_seq integer not null,
  compacted_after integer,
  at integer not null
) strict;
create index receipts_by_session on receipts (session, after_seq);

create table rules_read (
  session text not null references sessions (name),
  rule text not null references nodes (id),
  version integer not null,
  primary key (session, rule)
) strict, without rowid;

create table batches (
  key integer primary key,
  id text not null unique,
  work text not null references nodes (id),
  session text not null references sessions (name),
  destination text not null references nodes (id),
  summary text not null,
  status text not null,
  comment text,
  created_at integer not null,
  decided_at integer,
  expires_at integer
) strict;
create index batches_by_work on batches (work, status);
create index batches_by_status on batches (status, key);

create table actions (
  id text primary key,
  batch text not null references batches (id),
  position integer not null,
  command text not null,
  why text not null,
  cwd text,
  binding text not null,
  status text not null,
  signature text,
  used_at integer
) strict;
create index actions_by_batch on actions (batch, position);

create table grants (
  key integer primary key,
  id text not null unique,
  destination text not null references nodes (id),
  work text references nodes (id),
  command text,
  cwd text,
  binding text,
  signature text,
  created_at integer not null,
  expires_at integer
) strict;
create index grants_by_destination on grants (destination);

create table proposals (
  key integer primary key,
  id text not null unique,
  session text not null references sessions (name),
  work text references nodes (id),
  title text not null,
  write text not null,
  effect text not null,
  reasons text not null,
  status text not null,
  comment text,
  created_at integer not null,
  decided_at integer
) strict;
create index proposals_by_status on proposals (status, key);

create table observations (
  key integer primary key,
  at integer not null,
  session text not null references sessions (name),
  project text references projects (id),
  subject text not null,
  codes text not null
) strict;

create table questions (
  key integer primary key,
  id text not null unique,
  work text not null references nodes (id),
  session text not null references sessions (name),
  ground text not null,
  question text not null,
  options text not null,
  status text not null,
  answer text,
  created_at integer not null,
  answered_at integer
) strict;
create index questions_by_work on questions (work, status);
create index questions_by_status on questions (status, key);
`;
