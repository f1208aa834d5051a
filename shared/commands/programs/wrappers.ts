import type { Names } from '../options.ts';

/** A program that runs the command that follows its own options. */
export interface Wrapper {
  values?: Names;
  /** How many operands of its own come before the command. */
  skips?: number;
  folder?: Names;
  writes?: Names;
  /** Their value is a file of variables for the command. */
  loads?: Names;
  /** With one of these it runs nothing. */
  inert?: Names;
  /** It installs, locks or logs by itself, so the whole is no read. */
  acts?: boolean;
  /** The command does something else under it, so an approval for one is none for the other. */
  binds?: boolean;
  /** It only finds one of the project's tools and starts it. */
  launches?: boolean;
  repeats?: boolean;
  /** It joins its operands and gives them to a shell. */
  joins?: boolean;
  /** The command runs on another machine or in a container. */
  remote?: boolean;
}

const inContainer: Wrapper = {
  remote: true,
  skips: 1,
  loads: '--env-file',
  values:
    '-e --env -u --user -w --workdir -v --volume -p --name --network -n --namespace -c --container --context',
};

/** A key lists names, and a `+` in a name stands between a program and its subcommand. */
export const wrappers: Record<Names, Wrapper> = {
  'builtin noglob nohup setsid busybox caffeinate unbuffer': {},
  command: { inert: '-v -V' },
  exec: { values: '-a' },
  'env cross-env': { values: '-u --unset -S --split-string', folder: '-C --chdir' },
  'timeout gtimeout': { values: '-s --signal -k --kill-after', skips: 1 },
  time: { values: '-f --format', writes: '-o --output' },
  'nice ionice stdbuf': { values: '-n --adjustment -c -i -o -e' },
  'sudo doas': { values: '-u --user -g --group -p -h -C', folder: '-D --chdir', binds: true },
  watch: { values: '-n --interval', joins: true, repeats: true },
  flock: { values: '-w --timeout -E', skips: 1, acts: true },
  dotenv: { values: '-p -v', loads: '-e -f', acts: true, binds: true },
  'strace ltrace xvfb-run': { values: '-e -p -s', writes: '-o', acts: true, binds: true },
  'npx bunx pnpx uvx npm+exec pnpm+exec pnpm+dlx yarn+exec yarn+dlx bundle+exec uv+run poetry+run pipenv+run':
    {
      values: '-p --package --with --from --python',
      launches: true,
      acts: true,
    },
  ssh: {
    values: '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -R -S -W -w',
    skips: 1,
    joins: true,
    remote: true,
  },
  'docker+exec docker+run podman+exec docker+compose+exec docker+compose+run docker-compose+exec kubectl+exec':
    inContainer,
};

export const shells = 'bash sh zsh dash ksh ash';
