import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connected } from './connected.ts';
import { usagePerReply } from './model.ts';
import { realHosts } from './programs.ts';

test.for(realHosts)(
  "a subagent of %s is guarded, and works and spends in its parent's session",
  async (name) => {
    const { host, project, telar, owner } = await connected(name);
    await owner('policy', 'set', '--guard', 'assist');
    const script = [...host.delegate('Write the file'), 'The label is there.'];
    const subagent = [
      host.shell('cat .env'),
      async () => {
        // Neither starting a subagent nor waiting for one is a change.
        expect((await telar('work', 'list')).items).toEqual([]);
        return host.write(join(project, 'label.ts'), 'euros');
      },
      host.telar('work_log', { id: 'work-1', text: 'Wrote it' }),
      host.finish?.('My part is done.') ?? 'My part is done.',
    ];
    const { subagentHeard } = await host.ask('Add a label', script, { subagent });

    expect(subagentHeard[1]).toContain('.env is private');
    expect(await telar('node', 'get', 'work-1')).toMatchObject({
      title: 'Add a label',
      result: 'The label is there.',
    });
    const sessions = (await owner('session', 'list')).items.filter(({ agent }) => agent.startsWith(name));
    expect(sessions).toHaveLength(1);
    expect((await telar('work', 'history', 'work-1')).items).toContainEqual(
      expect.objectContaining({ text: 'Wrote it', author: sessions[0].id }),
    );
    const { input, cached, output } = usagePerReply;
    expect((await telar('usage', 'get', 'work-1')).tokens).toBe(
      (script.length + subagent.length) * (input + cached + output),
    );
    expect((await owner('session', 'unguarded')).items).toEqual([]);
  },
);
