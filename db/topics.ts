import type { Topic } from '#shared/topics.ts';
import type { Tables } from './tables.ts';

const topicsOfTable = new Map(
  Object.entries({
    settings: ['settings'],
    counters: [],
    sqlite_sequence: [],
    replies: [],
    journal: ['journal'],
    refusals: ['journal'],
    observations: ['journal'],
    background_jobs: ['background'],
    owner: ['owner'],
    pin_failures: ['owner'],
    sessions: ['sessions'],
    organisations: ['projects'],
    projects: ['projects'],
    removed_projects: ['projects'],
    model_replies: ['budgets'],
    nodes: ['cards'],
    card_events: ['cards'],
    rules_stamp: ['cards'],
    revisions: ['cards'],
    links: ['cards'],
    card_search: ['cards'],
    work_counts: ['cards'],
    holds: ['cards'],
    imported: ['cards'],
    log: ['log'],
    log_search: ['log'],
    lessons: ['log'],
    authorship: ['authorship'],
    session_authorship: ['authorship'],
    session_totals: ['authorship'],
    authorship_days: ['authorship'],
    // A trigger keeps it, on changes to either.
    authorship_totals: ['authorship', 'cards'],
    reports: ['reports'],
    watched_trees: [],
    watched_files: [],
    tool_calls: ['tool-calls'],
    changes: ['changes'],
    snapshots: ['snapshots'],
    messages: ['claims'],
    leases: ['claims'],
    touches: ['claims'],
    check_results: ['checks'],
    reviews: ['reviews'],
    reviewed_files: ['reviews'],
    review_comments: ['reviews'],
    landings: ['landings'],
    receipts: ['briefings'],
    rules_read: ['briefings'],
    budgets: ['budgets'],
    spending: ['budgets'],
    usage_sources: ['budgets'],
    agents: ['agents'],
    evaluations: ['agents'],
    trusts: ['agents'],
    deeds: ['agents'],
    batches: ['approvals'],
    actions: ['approvals'],
    grants: ['approvals'],
    proposals: ['proposals'],
    questions: ['questions'],
    vaults: ['vault'],
    secrets: ['vault'],
    secret_events: ['vault'],
    jobs: ['runs'],
    runs: ['runs'],
    collections: ['clean-up'],
    findings: ['clean-up'],
  } satisfies Record<keyof Tables, Topic[]>),
);

/** Taken from the statement itself, so no operation has to declare its topics, and none can forget one. */
export function topicsOfRead(sql: string): Topic[] {
  return [...new Set(sql.match(/\w+/g)?.flatMap((word): Topic[] => topicsOfTable.get(word) ?? []))];
}

export function topicsOfWrite(sql: string): Topic[] {
  const [, table = ''] = /\b(?:into|update|delete from)\s+"?(\w+)/i.exec(sql) ?? [];
  return topicsOfTable.get(table) ?? [];
}
