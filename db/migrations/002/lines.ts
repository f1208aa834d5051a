const outdating = (tick: 'new' | 'old'): string => `
  update counted_files set state = 'stale'
  where (project, path) in (select project, path from line_authors where work = ${tick}.work and shown_path = ${tick}.path);`;

const counts = ['human', 'ai_reviewed', 'ai_unreviewed', 'unknown'];
const adding = (sign: '+' | '-', file: 'new' | 'old'): string => `
  insert or ignore into line_totals (project) values (${file}.project);
  update line_totals set ${counts.map((count) => `${count} = ${count} ${sign} ${file}.${count}`).join(', ')}
  where project = ${file}.project;`;

export const lines = `
create index untraced_changes on changes (key) where traced = 0;
create index changes_by_path on changes (path, work) where work is not null;
create index faulty_tool_calls on tool_calls (ended_at) where fault_wording is not null;

create table line_authors (
  key integer primary key,
  project text not null,
  path text not null,
  at integer not null,
  host text,
  session text,
  work text,
  change integer,
  shown_path text,
  head text,
  read_at integer
) strict;
create index line_authors_of_file on line_authors (project, path);
create index line_authors_of_work on line_authors (work, shown_path) where work is not null;

create table line_versions (
  key integer primary key,
  project text not null,
  path text not null,
  version text not null,
  attribution text not null,
  unique (project, path, version)
) strict;

create table passages (
  key integer primary key,
  project text not null,
  path text not null,
  kind text not null,
  step text,
  prints text not null,
  attribution text not null
) strict;
create index passages_of_file on passages (project, path);
create index noted_passages on passages (project, path) where kind = 'noted';

create table passage_prints (
  print integer not null,
  passage integer not null,
  primary key (print, passage)
) strict, without rowid;

create trigger passages_are_indexed after insert on passages when new.kind != 'noted' begin
  insert or ignore into passage_prints select distinct value, new.key from json_each(new.prints) where value > 0;
end;

create table read_notes (
  project text not null,
  head text not null,
  version text not null,
  fault text,
  primary key (project, head)
) strict;
create index faulty_notes on read_notes (project) where fault is not null;

create table counted_files (
  project text not null,
  path text not null,
  version text not null,
  state text not null,
  left_out text,
  human integer not null,
  ai_reviewed integer not null,
  ai_unreviewed integer not null,
  unknown integer not null,
  hosts text,
  edits integer not null,
  unread_since integer,
  primary key (project, path)
) strict, without rowid;
create index unsettled_files on counted_files (project) where state != 'settled';
create index unread_files on counted_files (project, unread_since) where unread_since is not null;

create table line_totals (
  project text primary key,
  ${counts.map((count) => `${count} integer not null default 0`).join(',\n  ')}
) strict;
create trigger counted_files_add_up after insert on counted_files begin ${adding('+', 'new')} end;
create trigger dropped_files_add_up after delete on counted_files begin ${adding('-', 'old')} end;

create trigger ticks_outdate_counts after insert on reviewed_files begin ${outdating('new')} end;
create trigger lost_ticks_outdate_counts after delete on reviewed_files begin ${outdating('old')} end;

create table counted_projects (
  project text primary key,
  root text not null,
  binding text not null
) strict;

create table line_days (
  project text not null,
  day integer not null,
  human integer not null,
  ai_reviewed integer not null,
  ai_unreviewed integer not null,
  unknown integer not null,
  primary key (project, day)
) strict;
`;
