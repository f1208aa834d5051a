import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connected } from './connected.ts';
import { realHosts } from './programs.ts';

test.for(realHosts)(
  "%s: a shell's changes are recorded beside their evidence, and undone without the owner's",
  async (name) => {
    const { host, project, telar, owner } = await connected(name);
    await owner('policy', 'set', '--guard', 'assist');
    const price = join(project, 'src/price.ts');
    const { heard } = await host.ask('Fix the typo in the price', [
      host.shell('sed -i s/eruos/euros/ src/price.ts && echo "grep -c dollars src/price.ts" > test.sh'),
      async () => {
        writeFileSync(price, `${readFileSync(price, 'utf8')}// By the owner\n`);
        return host.shell('sh test.sh');
      },
      host.shell('git checkout .'),
      host.shell('sh test.sh | tail -1'),
      host.shell('npm test'),
      'Fixed.',
    ]);

    expect(heard[3]).toMatch(/refuses.*src\/price\.ts/s);
    expect((await telar('work', 'changes', 'work-1')).files).toMatchObject([
      { path: 'src/price.ts', added: 1 },
      { path: 'test.sh' },
    ]);
    const { items } = await telar('work', 'evidence', 'work-1');
    // The hook of Codex is told what a command printed, and not how it ended.
    const [failed, passed] = name === 'codex' ? ['unknown', 'unknown'] : ['failed', 'passed'];
    expect(items.slice(1)).toMatchObject([
      { command: 'sh test.sh', outcome: failed },
      { outcome: 'unknown', hidden: true },
      {
        command: 'npm test',
        outcome: passed,
        fresh: true,
        output: expect.stringContaining('all tests pass'),
      },
    ]);

    await owner('work', 'undo', 'work-1');
    expect(readFileSync(price, 'utf8')).toBe('export const price = "ten eruos";\n// By the owner\n');
    expect(existsSync(join(project, 'test.sh'))).toBe(false);
  },
);
