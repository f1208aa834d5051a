import { backgroundJobs } from './background-jobs.ts';

/** Format 2, a part for each subject that it changes. */
export const second = [backgroundJobs].join('\n');
