import { query } from '#db/query.ts';

/** A project that was removed keeps its row, because its cards still name it. */
export const projectsInUse = query
  .selectFrom('projects')
  .selectAll()
  .where('id', 'not in', query.selectFrom('removed_projects').select('project'));
