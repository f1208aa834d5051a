import { parseDocument } from 'yaml';

/** By the name of a deploy tool: the hosts that its configuration lists. */
export const configuredHosts: Partial<Record<string, (configuration: string) => string[]>> = {
  Kamal: kamalHosts,
  Capistrano: (ruby) => [...ruby.matchAll(/^\s*server[ (]+["']([^"']+)/gm)].map(([, host = '']) => host),
};

/** Undefined for what cannot be parsed, and for aliases that expand without end. */
function yamlIn(text: string): unknown {
  try {
    return parseDocument(text, { merge: true }).toJS();
  } catch {
    return undefined;
  }
}

const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === 'object' && value !== null ? Object.entries(value) : [];

const fieldOf = (value: unknown, name: string): unknown =>
  entriesOf(value).find(([key]) => key === name)?.[1];

/** `servers` is a list, or has one for each role. A host with tags is a key. */
function kamalHosts(configuration: string): string[] {
  const root = yamlIn(configuration);
  const servers = fieldOf(root, 'servers');
  const groups = Array.isArray(servers)
    ? [servers]
    : [...entriesOf(servers), ...entriesOf(fieldOf(root, 'accessories'))].map(([, group]) => group);
  return groups
    .flatMap((group): unknown =>
      Array.isArray(group) ? group : (fieldOf(group, 'hosts') ?? fieldOf(group, 'host')),
    )
    .flatMap((host) => (typeof host === 'string' ? host : entriesOf(host).map(([name]) => name)));
}

/** The hosts of an Ansible inventory, in YAML or INI. A range such as `web[01:20]` becomes a wildcard. */
export function inventoryHosts(file: string, inventory: string): string[] {
  const hosts = /\.ya?ml$/.test(file) ? groupHosts(yamlIn(inventory)) : iniHosts(inventory);
  return hosts.map((host) => host.replaceAll(/\[\w+:[\w:]+\]/g, '*'));
}

function groupHosts(groups: unknown, depth = 0): string[] {
  // An alias can make a group its own child.
  if (depth > 10) return [];
  return entriesOf(groups).flatMap(([, group]) => [
    ...entriesOf(fieldOf(group, 'hosts')).flatMap(([name, variables]) =>
      [name, fieldOf(variables, 'ansible_host')].filter((host) => typeof host === 'string'),
    ),
    ...groupHosts(fieldOf(group, 'children'), depth + 1),
  ]);
}

function iniHosts(inventory: string): string[] {
  return inventory
    .split(/^(?=\[)/m)
    .filter((section) => !/^\[[^\]]*:(vars|children)\]/.test(section))
    .flatMap((section) => section.split('\n'))
    .filter((line) => /^\s*\w/.test(line) && !/\bansible_connection=local\b/.test(line))
    .flatMap((line) => [/\S+/.exec(line)?.[0], /\bansible_host=["']?([^\s"']+)/.exec(line)?.[1]])
    .filter((host) => host !== undefined);
}
