export const guard = `
create table refusals (
  seq integer primary key,
  command text,
  reasons text not null
) strict;

alter table sessions add column hooked integer not null default 0;
`;
