import { pick, valuesOf, type Parsed } from '../options.ts';
import {
  listsWhenBare,
  reader,
  readsWith,
  recorder,
  writer,
  type Program,
  type Programs,
} from './program.ts';

const local = true;
const message = '-m --message';
const wholeTree = writer({ local, worktree: true, prose: message });
const refFilters = '--contains --no-contains --merged --no-merged --points-at --sort --format';
const history = {
  local,
  writes: '--output',
  acts: '--ext-diff',
  values: '-S -G -n --grep --author --format -L',
};

const harmlessSetting =
  /^(color\.|core\.(quotepath|abbrev)|advice\.|log\.|user\.|safe\.|commit\.gpgsign|diff\.(renames|noprefix|algorithm)|(core\.pager|pager\.\w+)=(cat|false)?$)/i;

const listing = (parsed: Parsed): Partial<Program> | false =>
  pick(parsed, '-l --list').length === 0 && listsWhenBare(parsed);

const git = writer({
  optionsFirst: true,
  folder: '-C --work-tree',
  values: '-c --git-dir --namespace --config-env',
  acts: '--exec-path --config-env',
  refine: (parsed) =>
    valuesOf(parsed, '-c').some(({ text }) => !harmlessSetting.test(text)) && { effect: 'write' },
  subcommands: {
    [`status rev-parse rev-list ls-files ls-tree describe shortlog show-ref show-branch for-each-ref merge-base
      name-rev check-ignore check-attr check-ref-format count-objects cherry var version help verify-commit
      verify-tag`]: reader({ local, writes: '--output' }),
    'log whatchanged': reader({ ...history, when: { '-p -u --patch': { operands: ['pathspec'] } } }),
    'diff show diff-tree diff-index diff-files range-diff blame annotate cat-file': reader({
      ...history,
      operands: ['pathspec'],
      reads: '--contents',
    }),
    grep: reader({
      local,
      operands: ['text', 'pathspec'],
      values: '-e -A -B -C',
      acts: '-O --open-files-in-pager',
      when: { '--no-index --no-exclude-standard': { recursive: true } },
    }),
    'ls-remote': reader({ acts: '--upload-pack -u --exec' }),
    fsck: reader({ local, acts: '--lost-found' }),
    'hash-object': reader({ local, operands: ['read'], acts: '-w' }),
    branch: reader({
      local,
      values: refFilters,
      acts: '-d -D -m -M -c -C -f -u --delete --move --copy --force --set-upstream-to --unset-upstream --edit-description',
      refine: listing,
    }),
    tag: reader({ local, values: refFilters, prose: message, acts: '-d --delete', refine: listing }),
    config: reader({
      local,
      values: '-f --file --type --default',
      acts: '--unset --unset-all --add --replace-all --rename-section --remove-section -e --edit',
      refine(parsed) {
        const [first, second] = parsed.operands;
        const gets =
          pick(parsed, '--get --get-all --get-regexp').length > 0 || /^(get|list)$/.test(first?.text ?? '');
        return !gets && (second !== undefined || first?.text === 'edit') && { effect: 'write' };
      },
    }),
    'symbolic-ref': reader({
      local,
      acts: '-d --delete',
      refine: ({ operands }) => operands.length > 1 && { effect: 'write' },
    }),
    reflog: reader({
      ...history,
      refine: ({ operands }) =>
        /^(expire|delete|drop|write)$/.test(operands[0]?.text ?? '') && { effect: 'write' },
    }),
    remote: readsWith('show get-url', {}, { local, refine: listsWhenBare }),
    submodule: readsWith('status summary', {}, { local, refine: listsWhenBare }),
    notes: readsWith('list show', {}, { local, prose: message, refine: listsWhenBare }),
    'worktree sparse-checkout': readsWith('list', {}, { local }),
    lfs: readsWith('ls-files status env'),
    bisect: { ...wholeTree, subcommands: { 'log view': reader() } },
    stash: {
      ...wholeTree,
      subcommands: { 'list show': reader(history), 'drop clear create store': writer({ local }) },
    },

    add: recorder({ local }),
    commit: recorder({ local, prose: message, reads: '-F --file' }),
    push: recorder({ values: '-o --push-option', acts: '--receive-pack --exec' }),

    'merge rebase cherry-pick revert am read-tree checkout-index filter-branch': wholeTree,
    pull: writer({ worktree: true }),
    // A new branch at the current commit changes no file.
    switch: {
      ...wholeTree,
      values: '-c -C --create',
      refine: ({ operands, options }) =>
        operands.length === 0 &&
        options.length === 1 &&
        options[0]?.value !== undefined && { worktree: false },
    },
    checkout: {
      ...wholeTree,
      values: '-b -B',
      refine({ operands, options, dashed }) {
        if (dashed || operands.length > 1)
          return { worktree: !dashed && options.length > 0, operands: ['write'], recursive: true };
        return (
          operands.length === 0 &&
          options.length === 1 &&
          options[0]?.value !== undefined && { worktree: false }
        );
      },
    },
    reset: writer({ local, when: { '--hard --merge --keep': { worktree: true } } }),
    restore: writer({
      local,
      operands: ['write'],
      recursive: true,
      values: '-s --source',
      when: {
        '-S --staged': { operands: ['text'], recursive: false },
        '-W --worktree': { operands: ['write'], recursive: true },
      },
    }),
    clean: writer({
      local,
      worktree: true,
      values: '-e --exclude',
      when: { '-n --dry-run': { effect: 'read', worktree: false } },
    }),
    apply: writer({
      local,
      operands: ['read'],
      when: { '--check --stat --numstat --summary': { effect: 'read' }, '--apply': { effect: 'write' } },
    }),
    rm: writer({
      local,
      operands: ['remove'],
      when: { '-r': { recursive: true }, '--cached': { operands: ['text'], recursive: false } },
    }),
    mv: writer({ local, operands: ['move'], destination: '', recursive: true }),
  },
});

const written = {
  prose: '-t --title -b --body -n --notes -d --description -c --comment --subject',
  reads: '-F --body-file --notes-file',
};
const viewing = {
  'list ls view status diff checks watch get': reader({ prose: '-S --search -q --jq', acts: '-w --web' }),
};
const apiFields = '-f -F --field --raw-field --input';

const gh = readsWith(
  'status version help',
  {
    search: reader({ local }),
    pr: writer({
      subcommands: {
        ...viewing,
        'create new': recorder({ ...written, prose: '-t --title -b --body' }),
        'comment edit review merge close': writer({
          ...written,
          prose: '-t --title -b --body --comment --subject',
        }),
        checkout: writer({ worktree: true }),
      },
    }),
    'issue mr release repo run workflow label gist project cache secret variable ruleset extension config alias org':
      writer({ subcommands: { ...viewing, 'create comment edit close note': writer(written) } }),
    auth: writer({ subcommands: { status: reader({ acts: '-t --show-token' }) } }),
    api: reader({
      values: `-X --method -H --header -q --jq -t --template ${apiFields}`,
      refine(parsed) {
        const fields = valuesOf(parsed, apiFields);
        const queries =
          parsed.operands[0]?.text === 'graphql' &&
          pick(parsed, '--input').length === 0 &&
          fields.every(
            ({ text, unknown }) => !/mutation|=@/.test(text) && !(unknown && text.startsWith('query=')),
          );
        const method =
          valuesOf(parsed, '-X --method').at(-1)?.text ?? (fields.length > 0 && !queries ? 'POST' : 'GET');
        return method.toUpperCase() !== 'GET' && { effect: 'write' };
      },
    }),
  },
  { values: '-R --repo' },
);

export const gitPrograms: Programs = { git, 'gh glab': gh };
