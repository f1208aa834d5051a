export const digest = `
create index log_news on log (kind, id)
  where kind in ('closed', 'submitted', 'accepted', 'released', 'expired', 'handoff', 'learned')
    and author_kind != 'imported';
create index model_replies_of_day on model_replies (day);
`;
