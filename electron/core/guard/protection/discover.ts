import { homedir } from 'node:os';
import { basename, dirname, join, relative } from 'pathe';
import type { Production } from '#core/guard/facts/production.ts';
import { findCheckout, remoteUrlsOf } from '#core/kernel/disk/checkout.ts';
import { startOfFile } from '#core/kernel/disk/start-of-file.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import type { Offer } from '#shared/operations/guard/protection.ts';
import { findCommands, isRehearsal, type Find } from './commands.ts';
import { configuredHosts, inventoryHosts } from './host-lists.ts';
import { faultOfMatch, hostIn, joinMarks, listMarks, sharedMarks } from './marks.ts';
import { filesNearTop } from './project-files.ts';
import { isForge, sshHosts, withOtherNames, type SshHost } from './ssh-config.ts';
import { deployTools } from './tools.ts';

interface Known {
  production: Production[];
  /** The names in the vault. */
  secrets: string[];
}

/** What could be protected, the likeliest first. It runs nothing, and takes only names from what it reads. */
export async function discover(root: string | undefined, { production, secrets }: Known): Promise<Offer[]> {
  const servers = sshHosts();
  const inProject = root === undefined ? [] : await findInProject(root);
  const isReached = ({ names }: SshHost): boolean =>
    inProject.some(({ hosts }) => hosts.some((host) => names.includes(host)));
  return [...inProject, ...servers.filter((server) => !isReached(server)).map(findInSsh)]
    .map((find): Offer => {
      const marks = joinMarks(withOtherNames(find.hosts, servers), {
        match: find.match.filter((match) => !faultOfMatch(match)),
        secrets: secrets.filter((name) => find.secrets.includes(name)),
      });
      const protectedBy = production.find((resource) => sharedMarks(marks, resource).length > 0)?.id;
      return { ...find, ...marks, protectedBy };
    })
    .filter((offer) => listMarks(offer).length > 0)
    .sort((a, b) => Number(b.isSuggested) - Number(a.isSuggested));
}

async function findInProject(root: string): Promise<Find[]> {
  const files = await filesNearTop(root);
  const remotes = findRemotes(root);
  const commands = await findCommands(root, files, remotes);
  return [...commands, ...findTools(root, files), ...findInventories(root, files), ...remotes];
}

const hostsAmong = (names: string[]): string[] => names.flatMap((name) => hostIn(name) ?? []);

function findTools(root: string, files: string[]): Find[] {
  return deployTools.flatMap(({ name, files: pattern, match, token }) => {
    const own = files.filter((file) => pattern.test(file));
    const file = own.find((each) => !isRehearsal(each)) ?? own[0];
    if (file === undefined) return [];
    const hosts = hostsAmong(
      own.flatMap((each) => configuredHosts[name]?.(startOfFile(join(root, each))) ?? []),
    );
    return {
      kind: 'tool',
      title: name,
      file,
      hosts,
      match,
      secrets: token ? [token] : [],
      isSuggested: true,
    };
  });
}

const inventoryFile =
  /(^|\/)(inventor(y|ies)([.-][\w-]+)?|hosts|inventor(y|ies)\/[\w-]+|production|staging)(\.(ini|ya?ml))?$/;

function findInventories(root: string, files: string[]): Find[] {
  const settings = files.find((file) => basename(file) === 'ansible.cfg');
  const hasAnsible =
    settings ?? files.find((file) => /(^|\/)(ansible\/|playbooks?\b|site\.ya?ml$)/.test(file));
  if (hasAnsible === undefined) return [];
  const inventories = files
    .filter((file) => inventoryFile.test(file) && !file.startsWith('config/'))
    .map((file) => ({ file, hosts: hostsAmong(inventoryHosts(file, startOfFile(join(root, file)))) }))
    .filter(({ hosts }) => hosts.length > 0);
  const home = dirname(settings ?? '.');
  const usual = settings && /^inventory\s*=\s*(\S+)/m.exec(startOfFile(join(root, settings)))?.[1];
  return inventories.map(({ file, hosts }) => {
    // It is named from the project's folder or from Ansible's, and by its own name or by its folder's.
    const named = /(^|\/)inventor(y|ies)\/.+\//.test(file) ? dirname(file) : file;
    const paths = [named, relative(home, named)].map((path) => (path.includes('/') ? path : `-i ${path}`));
    const isUsual = inventories.length === 1 || (usual && file.startsWith(join(home, usual)));
    const match = isUsual ? ['ansible-playbook', ...paths] : paths;
    return {
      kind: 'inventory',
      title: 'Ansible',
      file,
      hosts,
      match,
      secrets: [],
      isSuggested: !isRehearsal(file),
    };
  });
}

const deployingHosts =
  /^dokku@|git\.heroku\.com|scalingo\.com|clever-cloud\.com|scm\.azurewebsites\.net|wpengine\.com/;
const deployingNames = /^(prod(uction)?|live|deploy|dokku|heroku|server)$/;

function findRemotes(root: string): Find[] {
  const checkout = findCheckout(root);
  return (checkout ? remoteUrlsOf(checkout) : []).flatMap(({ name, url }) => {
    const host = hostIn(url);
    const isDeploying = deployingHosts.test(url) || (deployingNames.test(name) && !(host && isForge(host)));
    if (!isDeploying) return [];
    // A hosting service's one address serves all its customers.
    const isOwnServer = host && (url.startsWith('dokku@') || !deployingHosts.test(url));
    return {
      kind: 'remote',
      title: `git push ${name}`,
      file: '.git/config',
      hosts: isOwnServer ? [host] : [],
      match: [`git push ${name}`],
      secrets: [],
      isSuggested: !isRehearsal(name),
    };
  });
}

function findInSsh({ names, file }: SshHost): Find {
  const inHome = pathBelow(homedir(), file);
  return {
    kind: 'ssh',
    title: names[0] ?? '',
    file: inHome ? `~/${inHome}` : file,
    hosts: names,
    match: [],
    secrets: [],
    isSuggested: false,
  };
}
