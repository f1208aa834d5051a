export const hosts = `
alter table sessions add column folder text;
alter table sessions add column first_request text;
alter table sessions add column last_request text;
alter table sessions add column requested_at integer;

alter table leases add column opened_itself integer not null default 0;
alter table leases add column acted_at integer;

create table model_replies (
  host text not null,
  id text not null,
  at integer not null,
  day text not null,
  session text not null,
  work text,
  model text,
  input real not null,
  cache_read real not null,
  cache_write real not null,
  output real not null,
  usd real,
  estimated integer not null,
  primary key (host, id)
) strict;
create index model_replies_of_work on model_replies (work);

create table removed_projects (project text primary key) strict;
`;
