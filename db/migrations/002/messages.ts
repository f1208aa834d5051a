/** Format 1 kept, on each claim, the last log line whose note its holder had been shown. */
export const messages = `
create table messages (
  key integer primary key,
  session text not null references sessions (name),
  work text references nodes (id),
  source text,
  text text not null,
  author text not null,
  stops_close integer not null
) strict;
create index messages_by_session on messages (session, key);

insert into messages (session, work, text, author, stops_close)
  select leases.session, log.work, log.text, log.author, log.author_kind = 'human'
  from leases join log on log.work = leases.work and log.kind = 'note' and log.id > leases.shown_line
  where leases.state in ('live', 'expired') and not (log.author_kind = 'ai' and log.author = leases.session)
  order by log.id;
alter table leases drop column shown_line;
`;
