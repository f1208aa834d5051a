import type { OperationName } from '#shared/operations/index.ts';
import * as hook from './hook/hook.ts';

/** The hook needs none of it. */
export async function runOperation(name: string, args: string[]): Promise<number> {
  return (await import('./commands/operation.ts')).runOperation(name, args);
}

export interface Command {
  usage: string;
  summary: string;
  /** More for `--help`. */
  details?: string;
  /** Each is loaded only when it is run, so that none slows the start of another. It returns its exit code. */
  load(): Promise<{ run(args: string[]): Promise<number> }>;
}

function shortFor(operation: OperationName): Command['load'] {
  return () => Promise.resolve({ run: (args) => runOperation(operation, args) });
}

/** The commands that are not an operation. */
export const commands: ReadonlyMap<string, Command> = new Map(
  Object.entries<Command>({
    init: {
      usage: 'init --owner NAME [--pin-stdin]',
      summary: 'Set up the loom, once. The first run of the window does the same.',
      details:
        'It asks for a PIN of 6 characters or more. With --pin-stdin it reads the PIN from standard input.',
      load: () => import('./commands/init.ts'),
    },
    serve: {
      usage: 'serve [--port N]',
      summary: 'Run the core in the foreground, without a window.',
      details: 'With no port, or 0, it takes the port of last time if that is free, and any other if not.',
      load: () => import('./commands/serve.ts'),
    },
    open: {
      usage: 'open [--browser]',
      summary: 'Open the window or, where there is none, give its address for a browser.',
      load: () => import('./commands/open.ts'),
    },
    demo: {
      usage: 'demo [--browser]',
      summary: 'Look around a made-up business with scripted agents. Your own loom is not touched.',
      details: 'It lives in a temporary folder, which goes on Ctrl-C or when its window closes.',
      load: () => import('./demo/demo.ts'),
    },
    stop: {
      usage: 'stop',
      summary: 'Stop the core, and the app if it is open.',
      load: () => import('./commands/stop.ts'),
    },
    status: {
      usage: 'status',
      summary: 'Say whether a core is running, and how it sees you. It starts none.',
      load: () => import('./commands/status.ts'),
    },
    setup: {
      usage: 'setup claude|codex|gemini|opencode|cursor|copilot [--dry-run] [--remove]',
      summary: 'Connect an agent host to the project in this folder, and register the project.',
      details: 'It merges into existing settings and can be repeated. --remove needs no core.',
      load: () => import('./commands/setup.ts'),
    },
    protect: {
      usage:
        'protect [NAME] [--host HOST]… [--script SCRIPT]… [--secret NAME]… [--safe SETS] [--found] [--everywhere]',
      summary: 'Have every command on a server, or every deploy, wait for your approval.',
      details: [
        'With no host, script or secret, it offers what it finds in the project and in ~/.ssh/config.',
        'A NAME that is in use adds to that resource. It asks for the PIN; --pin-stdin reads it instead.',
        '',
        '--host        a name or an address; an SSH alias brings its HostName',
        "--script      a script's path, or a command such as 'fly deploy'",
        '--secret      a secret of the vault: a command that is given it is on production',
        '--safe        the looks that need no approval, with commas: logs,status,queries',
        "--found       takes the project's ways to deploy without asking",
        '--everywhere  it belongs to the whole machine, and to no project',
      ].join('\n'),
      load: () => import('./commands/protect.ts'),
    },
    doctor: {
      usage: 'doctor',
      summary:
        'Check that the core is up, and that each connected host would run a hook that really refuses.',
      load: () => import('./commands/doctor.ts'),
    },
    prime: {
      usage: 'prime',
      summary: 'Print what an agent is told at its start: how to work here, then its current work.',
      load: () => import('./commands/prime.ts'),
    },
    run: {
      usage: 'run [--secret NAME[=VAR]]… [--step KEY] [--work TITLE [--every 7d]] [--sandbox] -- COMMAND…',
      summary: 'Run a command with secrets that it alone sees, keeping your claim while it lasts.',
      details: [
        "It exits with the command's code, or with 125 when it did not run it.",
        '',
        '--secret   puts a secret in its environment; every stored secret is masked in its output',
        '--step     records its outcome, which a later run under the same key replays',
        '--work     starts work for it and closes it, or leaves a hold if it fails: for cron',
        '--every    raises an alert when the next run does not come in time (s, m, h, d or w)',
        "--sandbox  lets it reach only the hosts of the work's resources",
      ].join('\n'),
      load: () => import('./run/run.ts'),
    },
    pin: {
      usage: 'pin change|reset [--pin-stdin]',
      summary: 'Change the PIN, or replace a forgotten one.',
      details:
        'With --pin-stdin, change reads the PIN and then the new one, a line each; reset reads the new one.\nA reset sets the secrets aside and voids approvals. With a recovery key or shares, use `telar recover`.',
      load: () => import('./commands/pin.ts'),
    },
    recover: {
      usage: 'recover [BACKUP] [--pin-stdin]',
      summary: 'Set a new PIN with the recovery key or the shares, and keep every secret.',
      details:
        'On a new machine, or over a loom that cannot be read, name a backup.\nWith --pin-stdin it reads the new PIN, then the key or the shares, a line each.',
      load: () => import('./commands/recover.ts'),
    },
    verify: {
      usage: 'verify',
      summary: 'Run the checks of the rules that apply to your work, and record their results.',
      load: () => import('./commands/verify.ts'),
    },
    why: {
      usage: 'why FILE:LINE',
      summary: 'Say why a line of code is there: who wrote it, for which work, and who has read it.',
      details:
        "FILE is looked for in this folder, and then in the project's. `telar code blame FILE` has all its lines.",
      load: () => import('./commands/why.ts'),
    },
    digest: {
      usage: 'digest [--since TIME] [--pin-stdin]',
      summary: 'Say what happened since you last looked, and what each item cost.',
      details: '`telar digest seen` makes the next one start from here. `telar cost list` adds the costs up.',
      load: shortFor('digest.get'),
    },
    backup: {
      usage: 'backup [FILE] [--pin-stdin]',
      summary: 'Write a verified copy of the loom, by default in the backup folder.',
      details: 'One is made every day by itself. See also `telar backup list` and `telar backup folder`.',
      load: shortFor('backup.create'),
    },
    restore: {
      usage: 'restore FILE [--dry-run] [--set-aside] [--pin-stdin]',
      summary: 'Replace the loom with a backup, keeping the one that it replaces.',
      details:
        "It asks for the present PIN, or for the backup's when there is no loom here or it cannot be read.\nIf the backup's secrets need the PIN, key or shares of their time, it asks for those too; with --pin-stdin they follow the PIN.\n--set-aside restores without them. --dry-run says what would happen.",
      load: () => import('./commands/restore.ts'),
    },
    export: {
      usage: 'export [FILE] [--pin-stdin]',
      summary: 'Write the loom as JSON Lines, without secrets, to a file or to standard output.',
      details: '`telar import telar FILE` brings it into a new loom.',
      load: () => import('./commands/export.ts'),
    },
    hook: {
      usage: 'hook claude|codex|gemini|opencode|cursor|copilot',
      summary: "Answer a host's event, read from standard input. `telar setup` installs it.",
      // It runs before every tool call, so it is not worth a second file to load.
      load: () => Promise.resolve(hook),
    },
    mcp: {
      usage: 'mcp',
      summary: 'Serve the MCP tools over standard input and output.',
      load: () => import('./mcp/server.ts'),
    },
    completion: {
      usage: 'completion bash|zsh|fish',
      summary: 'Print the script that completes this command in a shell.',
      details:
        'In ~/.bashrc or ~/.zshrc: eval "$(telar completion bash)". In fish: telar completion fish | source',
      async load() {
        const { complete } = await import('./commands/completion.ts');
        return { run: (args) => complete(args, commands) };
      },
    },
    call: {
      usage: 'call OPERATION [JSON|-] [--owner]',
      summary: 'Call any operation, with JSON in and out.',
      details: `Example: telar call node.update '{"id": "work-1", "version": 1, "due": null}'`,
      load: () => import('./commands/call.ts'),
    },
  }),
);
