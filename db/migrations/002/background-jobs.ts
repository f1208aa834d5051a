export const backgroundJobs = `
create table background_jobs (
  key integer primary key autoincrement,
  kind text not null,
  intent text not null,
  started_at integer
) strict;
`;
