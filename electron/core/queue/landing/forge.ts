import type { OwnersTools } from '#core/kernel/git/as-owner.ts';
import { runProgram, type Exit } from '#core/kernel/programs/run-program.ts';
import { say } from '#shared/messages/say.ts';
import { minute } from '#shared/time.ts';
import { cannotLand } from './refusal.ts';

// Telar calls no forge itself. The owner's `gh` does, with its own login.

export interface PullRequest {
  base: string;
  head: string;
  title: string;
  body: string;
  draft?: boolean;
}

async function gh(cwd: string, args: string[], { env, signal }: OwnersTools, input?: string): Promise<Exit> {
  const options = {
    cwd,
    input,
    env: { ...env, GH_PROMPT_DISABLED: '1' },
    signal: AbortSignal.any([AbortSignal.timeout(2 * minute), ...(signal ? [signal] : [])]),
  };
  return runProgram(['gh', ...args], options).catch((thrown: unknown) => {
    throw (thrown as NodeJS.ErrnoException).code === 'ENOENT' ? cannotLand(say('landing.noGh')) : thrown;
  });
}

export async function expectSignedIn(repository: string, tools: OwnersTools): Promise<void> {
  if ((await gh(repository, ['auth', 'status'], tools)).exitCode !== 0)
    throw cannotLand(say('landing.signedOut'));
}

/** Returns its address. One that is open for the branch already has the new commits by the push. */
export async function openPullRequest(
  repository: string,
  { base, head, title, body, draft }: PullRequest,
  tools: OwnersTools,
): Promise<string> {
  const branches = [`--base=${base}`, `--head=${head}`];
  const open = await gh(
    repository,
    ['pr', 'list', ...branches, '--state=open', '--json=url', '--jq=.[].url'],
    tools,
  );
  const { exitCode, stdout, stderr } = addressIn(open.stdout)
    ? open
    : await gh(
        repository,
        ['pr', 'create', ...branches, `--title=${title}`, '--body-file=-', ...(draft ? ['--draft'] : [])],
        tools,
        body,
      );
  const url = addressIn(stdout);
  if (exitCode !== 0 || url === undefined)
    throw cannotLand(say('landing.notOpened', { branch: head, output: stderr.trim() }));
  return url;
}

const addressIn = (output: string): string | undefined => /^https?:\/\/\S+/m.exec(output)?.[0];
