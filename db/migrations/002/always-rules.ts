/** Format 1 indexed a rule with both `always` and `paths` by its paths alone. */
export const alwaysRules = `
update nodes set trigger = 'always' where trigger = 'paths' and (
  select card ->> 'always' from revisions where node = nodes.id and version = nodes.version
);
`;
