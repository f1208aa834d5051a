export const fixOrder = `
create index findings_by_decision on findings (decided_at) where decided_at is not null;
`;
