import { z } from 'zod';

const restIssue = z.looseObject({ html_url: z.unknown().optional(), created_at: z.unknown().optional() });
const pullRequest = z.object({ pull_request: z.object({}) });

/** An issue from the REST API, under the names that `gh` gives its fields. Anything else is left as it is. */
export function asGhPrintsIt(entry: unknown): unknown {
  const { data: rest } = restIssue.safeParse(entry);
  if (rest === undefined || (rest.html_url ?? rest.created_at) === undefined) return entry;
  return {
    ...rest,
    url: rest.html_url ?? pageOf(rest.url),
    // Null is how the API says that an issue has no text.
    body: rest.body === null ? '' : rest.body,
    stateReason: rest.state_reason,
    createdAt: rest.created_at,
    updatedAt: rest.updated_at,
    closedAt: rest.closed_at,
    parent: rest.parent_issue_url ? { url: pageOf(rest.parent_issue_url) } : undefined,
  };
}

/** The API lists pull requests among the issues. */
export function isPullRequest(entry: unknown): boolean {
  return pullRequest.safeParse(entry).success;
}

function pageOf(address: unknown): unknown {
  return typeof address === 'string'
    ? address.replace(/\/\/(?:api\.)?([^/]+)(?:\/api\/v3)?\/repos\//, '//$1/')
    : address;
}
