import type { Names } from '../options.ts';
import type { Signature } from './parameters.ts';
import { asArgument, asPath, literal, textOf, type Word } from './words.ts';

/** The arguments of one call, by parameter. */
export interface Given {
  has(name: string): boolean;
  words(name: string): Word[];
  /** It is piped to by something that lists files, not by something that prints text. */
  isFedFiles: boolean;
  isFed: boolean;
}

export interface Cmdlet extends Signature {
  /** The words of a bash command that touches the same files in the same way. */
  as(given: Given): string[];
  listsFiles?: boolean;
}

const paths = (given: Given, name = 'path'): string[] => given.words(name).map(asPath);
const texts = (given: Given, name: string): string[] =>
  given.words(name).map((word) => asArgument(word.map((piece) => ({ ...piece, isQuoted: true }))));
const each = (option: string, values: string[]): string[] => values.flatMap((value) => [option, value]);
const when = (condition: boolean, ...words: string[]): string[] => (condition ? words : []);
const fromPipe = (given: Given): string[] => when(given.isFed && !given.has('path'), 'xargs');
const recursively = (given: Given): string[] => when(given.has('recurse'), '-r');
/** These narrow what is touched. Judging ignores that, and an approval is still bound to them. */
const narrowing = (given: Given): string[] =>
  ['filter', 'include', 'exclude'].flatMap((name) =>
    texts(given, name).map((glob) => `--ps-${name}=${glob}`),
  );

/** Unlike bash's, PowerShell's `*` also finds the names that start with a dot. */
const withDotted = (found: string[]): string[] =>
  found.flatMap((path) => {
    const [, folder = '', ending] = /^(.*\/)?\*(\.?[\w*]*)$/.exec(path) ?? [];
    if (ending === undefined) return path;
    return [path, /^\.\w/.test(ending) ? folder + ending : `${folder}.*${ending.replace('.*', '')}`];
  });

const filters = 'filter include exclude';

function list(given: Given): string[] {
  const roots = given.has('path') ? paths(given) : ['.'];
  const names = [...texts(given, 'filter'), ...texts(given, 'include')];
  const options = [
    ...['file', 'directory', 'hidden'].flatMap((name) => when(given.has(name), `--ps-${name}`)),
    ...['depth', 'exclude'].flatMap((name) => texts(given, name).map((value) => `--ps-${name}=${value}`)),
  ];
  const [, folder = './', name] =
    /^(.*\/)?([^/]*\*[^/]*)$/.exec(roots.length === 1 ? (roots[0] ?? '') : '') ?? [];
  if (given.has('recurse') || given.has('depth')) {
    const wanted = names.length === 0 && name ? [`'${name.replaceAll(/['"]/g, '')}'`] : names;
    return ['find', ...(name ? [folder] : roots), ...each('-name', wanted), ...options];
  }
  const globs = names.length > 0 ? [...paths(given, 'filter'), ...paths(given, 'include')] : ['*'];
  const found = roots.flatMap((root) => (root.includes('*') ? root : globs.map((glob) => `${root}/${glob}`)));
  // Whether a path is a file or a folder cannot be told from its text.
  const files = roots.filter((root) => /^[^*]*\.\w+$/.test(root)).map((root) => `${root}*`);
  return ['ls', ...options, ...withDotted(found), ...files];
}

function writes(appends: boolean): Cmdlet {
  return {
    positional: 'path value',
    valued: 'inputobject width',
    switches: 'append nonewline noclobber notypeinformation',
    as(given) {
      const value = [...texts(given, 'value'), ...texts(given, 'inputobject')];
      return [
        ...when(value.length > 0, 'echo', ...value, '|'),
        'tee',
        ...when(appends || given.has('append'), '-a'),
        ...(given.has('path') ? paths(given) : ['"${value}"']),
      ];
    },
  };
}

const transfers = (program: string): Cmdlet => ({
  positional: 'path destination',
  valued: filters,
  switches: 'recurse passthru',
  as: (given) => [
    ...fromPipe(given),
    program,
    ...recursively(given),
    ...narrowing(given),
    ...(given.has('path')
      ? [...paths(given), ...paths(given, 'destination')]
      : each('-t', paths(given, 'destination'))),
  ],
});

const plainly = (program: string, signature: Signature = {}): Cmdlet => ({
  positional: 'path',
  ...signature,
  as: (given) => [program, ...paths(given)],
});

/** A key lists a cmdlet and its aliases. */
export const cmdlets: Record<Names, Cmdlet> = {
  'get-content gc cat type import-csv get-filehash format-hex': {
    positional: 'path',
    valued: `totalcount tail head first last readcount delimiter algorithm ${filters}`,
    switches: 'raw wait asbytestream',
    as: (given) => [...fromPipe(given), 'cat', ...withDotted(paths(given))],
  },
  'select-string sls': {
    positional: 'pattern path',
    valued: 'context include exclude',
    switches: 'simplematch casesensitive notmatch allmatches list quiet raw noemphasis',
    as: (given) => [
      ...when(given.isFedFiles && !given.has('path'), 'xargs'),
      'grep',
      ...when(given.isFedFiles, '-r'),
      given.has('simplematch') ? '-F' : '-P',
      ...when(!given.has('casesensitive'), '-i'),
      ...when(given.has('notmatch'), '-v'),
      ...each('-e', texts(given, 'pattern')),
      ...each('--exclude', texts(given, 'exclude')),
      ...withDotted(paths(given)),
    ],
  },
  'get-childitem gci ls dir': {
    positional: 'path filter',
    valued: 'include exclude depth',
    switches: 'recurse file directory name hidden',
    listsFiles: true,
    as: list,
  },
  'get-item gi resolve-path rvpa': {
    positional: 'path',
    listsFiles: true,
    as: (given) => ['echo', ...withDotted(paths(given))],
  },
  'test-path': plainly('stat', { valued: 'pathtype' }),
  'split-path': plainly('dirname', { switches: 'parent leaf' }),
  'join-path': {
    positional: 'path childpath',
    as: (given) => ['echo', [...paths(given), ...paths(given, 'childpath')].join('/')],
  },
  'get-location gl pwd': plainly('pwd'),
  'set-location sl cd chdir push-location pushd': plainly('cd'),
  'pop-location popd': plainly('popd'),
  'write-output write echo write-host write-warning write-error': {
    positional: 'object',
    valued: 'inputobject message foregroundcolor backgroundcolor',
    switches: 'nonewline',
    as: (given) => ['echo', ...['object', 'inputobject', 'message'].flatMap((name) => texts(given, name))],
  },
  'set-content sc out-file tee-object tee export-csv clear-content clc': writes(false),
  'add-content ac': writes(true),
  'new-item ni': {
    positional: 'path',
    valued: 'itemtype type name value target',
    as(given) {
      const kind = [...given.words('itemtype'), ...given.words('type')].map(textOf).join();
      const made = [paths(given), paths(given, 'name')].filter((part) => part.length > 0);
      const targets = made.length === 2 ? [made.flat().join('/')] : made.flat();
      if (/link|junction/i.test(kind))
        return ['ln', '-s', ...paths(given, 'target'), ...paths(given, 'value'), ...targets];
      return /^d/i.test(kind)
        ? ['mkdir', ...targets]
        : ['echo', ...texts(given, 'value'), '|', 'tee', ...targets];
    },
  },
  'mkdir md': plainly('mkdir'),
  'remove-item ri rm del erase rd rmdir': {
    positional: 'path',
    valued: filters,
    switches: 'recurse',
    as: (given) => [...fromPipe(given), 'rm', ...recursively(given), ...narrowing(given), ...paths(given)],
  },
  'copy-item cpi cp copy': transfers('cp'),
  'move-item mi mv move': transfers('mv'),
  'rename-item rni ren': {
    positional: 'path newname',
    as(given) {
      const folder = /^.*[\\/]/.exec(textOf(given.words('path')[0] ?? []))?.[0] ?? '';
      const renamed = given.words('newname').map((name) => asPath([...literal(folder), ...name]));
      return [...fromPipe(given), 'mv', ...paths(given), ...renamed];
    },
  },
  'invoke-webrequest iwr invoke-restmethod irm': {
    positional: 'uri',
    valued: 'method body outfile infile headers contenttype timeoutsec useragent',
    switches: 'usebasicparsing skiphttperrorcheck',
    as: (given) => [
      'curl',
      ...each('-X', texts(given, 'method')),
      ...each('-H', [...texts(given, 'headers'), ...texts(given, 'contenttype')]),
      ...each('--data-raw', texts(given, 'body')),
      ...each('-T', paths(given, 'infile')),
      ...each('-o', paths(given, 'outfile')),
      ...texts(given, 'uri'),
    ],
  },
};

/** They choose among, order or lay out what is piped to them, or describe the machine, whatever their arguments. */
export const viewers: Names = `where-object where ? select-object select sort-object sort measure-object measure
  group-object group get-unique gu format-table ft format-list fl format-wide fw out-string out-null out-host
  convertto-json convertfrom-json convertto-csv convertfrom-csv compare-object compare get-member gm get-date
  get-command gcm get-process gps get-service get-help start-sleep clear-host cls`;

/** On Linux and macOS these names are the programs, and take their options. */
export const alsoPrograms: Names = 'cat ls rm cp mv rmdir mkdir tee echo';
