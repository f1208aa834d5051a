export const launches = `
alter table sessions add column role text;

create table plans (
  work text primary key,
  approved text,
  branch text,
  repository text
) strict;

create table worktrees (
  work text primary key,
  folder text not null,
  repository text not null,
  branch text not null,
  stage text not null
) strict;

create table launches (
  key integer primary key,
  id text not null unique,
  work text not null,
  project text not null,
  role text not null,
  host text not null,
  model text,
  autopilot text,
  status text not null,
  waits_for text,
  wakes_at integer,
  reason_wording text,
  is_hosts_fault integer not null default 0,
  stop_wording text,
  folder text not null,
  branch text not null,
  port integer,
  conversation text,
  text text,
  started_at integer not null,
  ended_at integer
) strict;
create index launches_of_work on launches (work);
create index live_launches on launches (key) where ended_at is null;

create table turns (
  launch text primary key,
  mark text not null,
  pid integer,
  started_at integer not null,
  stdout_read integer not null default 0,
  stderr_read integer not null default 0,
  progress text not null
) strict;

create table transcripts (
  key integer primary key,
  launch text not null,
  position integer not null,
  at integer not null,
  kind text not null,
  text text not null,
  wording text,
  tool text,
  call_id text,
  output text,
  patch text,
  failed integer
) strict;
create unique index transcript_of_launch on transcripts (launch, position);
create index open_tools on transcripts (launch, call_id) where kind = 'tool' and output is null;

create table autopilots (
  key integer primary key,
  id text not null unique,
  work text not null,
  project text not null,
  host text not null,
  model text,
  status text not null,
  reason_wording text,
  branch text not null,
  parallel integer not null,
  usd real,
  tokens integer,
  minutes real,
  secrets text not null,
  started_at integer not null,
  ended_at integer
) strict;

create table setbacks (
  source text primary key,
  work text not null,
  kind text not null,
  counts integer not null default 1
) strict;
create index setbacks_of_work on setbacks (work);
create index model_replies_of_session on model_replies (session);
`;
