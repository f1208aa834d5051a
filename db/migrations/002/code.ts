const moved = (column: string): string =>
  `${column} = iif(instr(${column} || '/', old.path || '/') = 1, new.path || substr(${column}, length(old.path) + 1), ${column})`;
const below = `instr(tree || '/', old.path || '/') = 1`;

export const code = `
create table watched_trees (
  tree text primary key,
  repository text,
  root text,
  head text,
  privacy text not null,
  looked_at integer not null,
  logged integer not null
) strict;

create table watched_files (
  tree text not null,
  path text not null,
  version text,
  stamp text,
  primary key (tree, path)
) strict;

create table tool_calls (
  key integer primary key,
  session text not null,
  work text,
  call_id text,
  command text,
  reach text not null,
  started_at integer not null,
  ended_at integer,
  heard integer not null default 0,
  fault_wording text,
  mark integer not null,
  proof text,
  hides_outcome integer not null,
  edits_last integer not null,
  outcome text,
  output text
) strict;
create index open_tool_calls on tool_calls (session) where ended_at is null;
create index tool_calls_of_session on tool_calls (session);
create index tool_calls_by_id on tool_calls (call_id, session) where call_id is not null;
create index tool_calls_of_work on tool_calls (work);

create table changes (
  key integer primary key autoincrement,
  at integer not null,
  tree text not null,
  folder text not null,
  head text,
  path text not null,
  before text,
  after text,
  origin text not null,
  tool_call integer,
  session text,
  work text,
  shared_with text,
  undone_by text,
  since integer,
  traced integer not null default 0
) strict;
create index changes_of_work on changes (work) where work is not null;
create index changes_of_file on changes (tree, path);

create table snapshots (
  key integer primary key,
  id text not null unique,
  at integer not null,
  reason text not null,
  command text,
  work text,
  project text,
  tree text not null,
  folder text not null,
  repository text,
  root text not null,
  head text,
  branch text,
  left_out text not null,
  commits text not null,
  rewriting integer not null default 0
) strict;
create index snapshots_of_work on snapshots (work);
create index snapshots_of_project on snapshots (project);
create index snapshots_of_tree on snapshots (tree);

create trigger trees_follow_projects after update of path on projects when old.path != new.path begin
  update or replace watched_trees set ${moved('tree')}, ${moved('repository')};
  update or replace watched_files set ${moved('tree')} where ${below};
  update changes set ${moved('tree')}, ${moved('folder')} where ${below};
  update snapshots set ${moved('tree')}, ${moved('folder')}, ${moved('repository')};
end;

alter table actions add column losses_wording text;
`;
