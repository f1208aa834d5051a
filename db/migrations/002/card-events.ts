export const cardEvents = `
create table card_events (
  key integer primary key,
  node text not null references nodes (id),
  version integer not null,
  event text not null,
  author_kind text not null,
  author text not null,
  at integer not null
) strict;
create index card_events_of_node on card_events (node, version);
`;
