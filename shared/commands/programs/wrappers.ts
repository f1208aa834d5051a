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
  /** Given none, it loads `.env`. */
  loadsByDefault?: boolean;
  /** Their value is the command, as a line for a shell. */
  line?: Names;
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
  values: `-e --env -u --user -w --workdir -v --volume -p --publish --name --network --net -n --namespace -c --container
    --context --kubeconfig --mount --platform --entrypoint -l --label --link --add-host --volumes-from --image --restart
    --index -h --hostname -m --memory --cpus --gpus --pull --cap-add --device`,
};

const withSecrets = (values: Names, details?: Wrapper): Wrapper => ({
  values,
  acts: true,
  binds: true,
  ...details,
});

/** A key lists names, and a `+` in a name stands between a program and its subcommand. */
export const wrappers: Record<Names, Wrapper> = {
  'builtin noglob nohup setsid busybox caffeinate unbuffer': {},
  command: { inert: '-v -V' },
  exec: { values: '-a' },
  'env cross-env': { values: '-u --unset -S --split-string', folder: '-C --chdir' },
  'timeout gtimeout': { values: '-s --signal -k --kill-after', skips: 1 },
  time: { values: '-f --format', writes: '-o --output' },
  'nice ionice stdbuf': { values: '-n --adjustment -c -i -o -e' },
  'sudo doas pkexec': { values: '-u --user -g --group -p -h -C', folder: '-D --chdir', binds: true },
  'gosu su-exec': { skips: 1, binds: true },
  su: { values: '-s --shell', line: '-c --command', skips: 1, binds: true },
  sshpass: { values: '-p -f', binds: true },
  watch: { values: '-n --interval', joins: true, repeats: true },
  flock: { values: '-w --timeout -E', skips: 1, acts: true },
  'dotenv env-cmd dotenvx+run': withSecrets('-p -v', { loads: '-e -f --env-file', loadsByDefault: true }),
  'doppler+run infisical+run op+run railway+run': withSecrets(
    '-p --project -c --config -e --env -s --service',
    {
      line: '--command',
      loads: '--env-file',
    },
  ),
  'aws-vault+exec direnv+exec': withSecrets('-d --duration --region', { skips: 1 }),
  'strace ltrace xvfb-run': { values: '-e -p -s', writes: '-o', acts: true, binds: true },
  [`npx bunx pnpx uvx npm+exec npm+x pnpm+exec pnpm+dlx yarn+exec yarn+dlx bun+x bundle+exec composer+exec uv+run
    uv+tool+run pipx+run poetry+run pipenv+run pdm+run rye+run conda+run mamba+run micromamba+run`]: {
    values:
      '-p --package --with --from --python --spec --group --extra --project -n --name --workspace --filter -F',
    folder: '-C --dir --cwd --prefix --directory',
    loads: '--env-file',
    line: '-c --call',
    launches: true,
    acts: true,
  },
  ssh: {
    values: '-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -R -S -W -w',
    skips: 1,
    joins: true,
    remote: true,
  },
  'heroku+run': { values: '-a --app -r --remote -s --size -e --env', joins: true, remote: true },
  'fly+ssh+console flyctl+ssh+console': { values: '-a --app -u --user', line: '-C --command', remote: true },
  'gcloud+compute+ssh vagrant+ssh': {
    values: '--zone --project',
    line: '-c --command',
    skips: 1,
    remote: true,
  },
  [`docker+exec docker+run docker+container+exec docker+container+run docker+compose+exec docker+compose+run
    docker-compose+exec docker-compose+run podman+exec podman+run podman+compose+exec nerdctl+exec kubectl+exec
    kubectl+run oc+exec oc+rsh`]: inContainer,
};

export const shells = 'bash sh zsh dash ksh ash';
