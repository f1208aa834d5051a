export const digest = `
create index log_news on log (kind, id)
  where kind in ('closed', 'submitted', 'accepted', 'released', 'expired', 'handoff', 'learned')
    and author_kind != 'imported';
create index log_decisions on log (id) where kind in ('decision', 'learned', 'resumed') and characters > 0;
create table rule_sources (source text primary key, rule text not null) strict;
create index model_replies_of_day on model_replies (day);
`;
