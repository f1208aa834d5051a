export const projects = `
alter table projects add column marks text;
alter table projects add column ancestors text not null default '[]';
`;
