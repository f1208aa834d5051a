export const unreadEdits = `
alter table authorship add column ai_edited_version integer not null default 0;
update authorship set ai_edited_version = coalesce((
  select max(edit.version) from revisions as edit
    join revisions as before on before.node = edit.node and before.version = edit.version - 1
    where edit.node = authorship.node and edit.author_kind = 'ai' and edit.attribution != before.attribution
), 0);
drop index reading_queue;
create index reading_queue on authorship (loads, ai_unreviewed, node)
  where ai_unreviewed > 0 or ai_edited_version > reviewed_version;
`;
