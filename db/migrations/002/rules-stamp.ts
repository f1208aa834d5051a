const restamp = 'begin update rules_stamp set stamp = hex(randomblob(8)); end';

export const rulesStamp = `
create table rules_stamp (stamp text not null) strict;
insert into rules_stamp values (hex(randomblob(8)));
create trigger stamp_new_rule after insert on revisions when new.node like 'rule-%' ${restamp};
create trigger stamp_changed_rule after update on nodes when new.type = 'rule' ${restamp};
create trigger stamp_moved_project after update of path, ancestors on projects ${restamp};
`;
