import type { Page } from 'playwright-core';
import { byHand, sh } from '#test/code/workplace.ts';
import { scratchRepository } from '#test/support/scratch.ts';
import { agentOf, signedInWindow } from '#test/support/window.ts';

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The lines of code that are drawn. They lie in shadow trees, which `innerText` leaves out. */
export async function linesIn(within: Pick<Page, 'locator'>, type = '') {
  const lines = await within.locator(`[data-line]${type && `[data-line-type=${type}]`}`).allTextContents();
  return lines.map((line) => line.trimEnd());
}

/** A window on a project that is a real repository, and agents that ask the guard before each change. */
export async function windowOnRepository(files: Record<string, string>, env = {}) {
  const window = await signedInWindow(env);
  const folder = scratchRepository(files);
  const project = await window.agent('project.add', { path: folder, name: 'Shop' });

  async function working(title: string, cwd = folder, card = {}) {
    const call = agentOf(window.machine, title.replaceAll(/\W/g, '-'), cwd);
    const { id } = (await call('work.start', { title, ...card })).work;
    const hand = byHand(cwd);
    async function during(question, act: () => unknown, ending = {}) {
      const { reasons } = await call('guard.check', question);
      if (reasons.length > 0) throw new Error(reasons[0]?.message);
      act();
      await call('guard.done', ending);
    }
    return {
      id,
      call,
      write: (path: string, content: string | Buffer) => during({ path }, () => hand.write(path, content)),
      replace: (path: string, from: string, to: string) =>
        during({ path }, () => hand.replace(path, from, to)),
      report: (command: string, outcome: string, output?: string) =>
        during({ command }, () => {}, { outcome, output }),
      finish: (met?: number[]) =>
        call('work.close', { id, result: `${title} is done.`, verification: 'All tests pass.', met }),
      run: (command: string) => during({ command }, () => sh(cwd, command)),
    };
  }
  return { ...window, folder, project, owner: byHand(folder), working };
}
