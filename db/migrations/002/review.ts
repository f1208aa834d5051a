export const review = `
alter table check_results add column mark integer;

create table reviews (
  key integer primary key,
  work text not null unique,
  status text not null,
  finished_at integer not null,
  round integer not null,
  seen_up_to integer,
  code text,
  stamp text
) strict;
create index waiting_reviews on reviews (finished_at) where status = 'waiting';

create table reviewed_files (
  work text not null,
  path text not null,
  mark integer not null,
  at integer not null,
  primary key (work, path)
) strict;

create table review_comments (
  key integer primary key,
  id text not null unique,
  work text not null,
  path text not null,
  side text not null,
  line integer not null,
  end_line integer not null,
  excerpt text not null,
  text text not null,
  mark integer not null,
  author text not null,
  at integer not null,
  sent_at integer,
  rule text
) strict;
create index review_comments_of_work on review_comments (work);

create table landings (
  key integer primary key,
  id text not null unique,
  work text not null,
  kind text not null,
  status text not null,
  started_at integer not null,
  ended_at integer,
  step_wording text,
  output text not null default '',
  mark integer,
  branch text,
  head text,
  url text,
  warnings_wording text,
  failure text,
  binding text
) strict;
create index landings_of_work on landings (work);
`;
