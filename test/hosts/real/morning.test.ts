import { expect, onTestFinished, test } from 'vitest';
import { expectText, openWindow, signIn } from '#test/support/window.ts';
import { launchable } from './connected.ts';

test(
  'after a night of launches, Today has each finished, abandoned and waiting item with its cost',
  { timeout: 600_000 },
  async () => {
    const { machine, host, owner } = await launchable('claude');
    async function launch(title: string, ...script: typeof host.model.script) {
      const { id: work } = await owner('node.create', { type: 'work', title });
      host.model.script.push(...script);
      return (await owner('launch.start', { work, host: 'claude' })).id;
    }
    const expectStatus = (id: string, status: string) =>
      expect.poll(() => owner('launch.get', { id }), { timeout: 120_000 }).toMatchObject({ status });

    await expectStatus(await launch('Refunds', host.shell('echo done > refunds.txt'), 'Added.'), 'finished');
    const question = { work: 'work-2', question: 'Which currency?', ground: 'direction' };
    await expectStatus(await launch('Prices', host.telar('question_ask', question), 'I wait.'), 'waiting');
    const stuck = Promise.withResolvers<void>();
    const stopped = await launch('Invoices', host.shell('echo half > invoices.txt'), () => {
      stuck.resolve();
      return new Promise(() => {});
    });
    await stuck.promise;
    await owner('launch.stop', { id: stopped });
    await expectStatus(stopped, 'stopped');

    // A host is given no display.
    const { DISPLAY, XAUTHORITY } = process.env;
    Object.assign(machine.env, { DISPLAY, XAUTHORITY });
    // The core ends with the window, and the launch that waits has still to be stopped.
    onTestFinished(async () => {
      await machine.serve();
    });
    const { page } = await openWindow(machine);
    await signIn(page);
    for (const [name, title] of [
      ['Finished', 'Refunds'],
      ['Not landed', 'Refunds'],
      ['Abandoned', 'Invoices'],
      ['Needs you', 'Prices'],
    ]) {
      const rows = page.getByRole('region', { name, exact: true }).getByRole('listitem');
      await expectText(rows, title);
      await expectText(rows, /\$\d+\.\d\d/);
    }
  },
);
