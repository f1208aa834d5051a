import { execFile } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { byHand } from '#test/code/workplace.ts';
import { commandFile, machineWithLoom } from '#test/support/command.ts';
import { pin } from '#test/support/loom.ts';
import { scratchRepository } from '#test/support/scratch.ts';

test('a diff is a patch in a pipe and paged in colour at a terminal, where a landing asks first', async () => {
  const machine = await machineWithLoom();
  const cwd = scratchRepository({ 'a.txt': 'one\r\n' });
  const hand = byHand(cwd);
  hand.sh('git config user.name Owner && git config user.email owner@example.invalid');
  const telar = (...args: string[]) => machine.json(args, { cwd });
  await telar('project', 'add', '.');
  await machine.asOwner(
    ['node', 'create', 'rule', 'Green', '--always', '--verification', 'Look', '--check', 'echo All green'],
    { cwd },
  );
  await telar('work', 'start', 'Count');
  await telar('guard', 'check', '--path', 'a.txt');
  hand.write('a.txt', 'two\x1b[2J\r\n');
  await telar('verify');
  await telar('work', 'close', 'work-1', 'Counted', 'Look');

  const { stdout: patch } = await machine.run(['work', 'diff', 'work-1'], { cwd });
  expect(patch).toBe(`${hand.sh('git diff --no-color | head -c -2')}\r\n`);

  /** Answers each prompt that appears, in turn. */
  function atTerminal(command: string, answers: [prompt: string, answer: string][] = []) {
    const env = {
      ...machine.env,
      TERM: 'xterm',
      NO_COLOR: undefined,
      FORCE_COLOR: '1',
      GIT_PAGER: 'sed s/^/paged:/',
    };
    return new Promise<string>((resolve) => {
      const child = execFile(
        'script',
        ['-qc', `${process.execPath} ${commandFile} ${command}`, '/dev/null'],
        { cwd, env },
        (_, shown) => resolve(shown),
      );
      child.stdout?.on(
        'data',
        (text) => text.includes(answers[0]?.[0]) && child.stdin?.write(`${answers.shift()?.[1]}\r`),
      );
    });
  }
  expect(await atTerminal('work diff work-1')).toContain('paged:\x1b[32m+two\\u001b[2J\x1b[m');
  expect(stripVTControlCharacters(await atTerminal('work evidence work-1'))).toMatch(
    /paged:passed +fresh .* \$ echo All green/,
  );
  expect(
    await atTerminal('work land work-1 --owner', [
      ['PIN', pin],
      ['Land it?', 'y'],
    ]),
  ).toMatch(
    /commit the work's own changes to main.*a\.txt.*Land it\?.*\nAll green.*Landed on main as \w{10}/s,
  );
  expect(hand.sh('git log -1 --format=%s && git status --short')).toBe('Count');
});
