import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchRepository } from '#test/support/scratch.ts';
import { contentsOf, numbered, openWorkplace } from './workplace.ts';

const files = ['one.txt', 'two.txt', 'three.txt'];

const act = fc.record({
  who: fc.constantFrom('a', 'b', 'owner'),
  how: fc.constantFrom('edit', 'shell', 'shell and commit', 'commit'),
  what: fc.constantFrom('insert', 'insert', 'replace', 'delete'),
  file: fc.constantFrom(...files),
  line: fc.nat(40),
});

const linesIn = (contents) =>
  Object.entries(contents).flatMap(([file, text]) =>
    text.split('\n').flatMap((line) => (line ? `${file}: ${line}` : [])),
  );

test("undoing either of two works never changes someone else's line, and the snapshot before it gives back the same bytes", async () => {
  const outcomes = { undone: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(fc.array(act, { minLength: 6, maxLength: 12 }), async (acts) => {
      const { loom, folder, owner, agent } = await openWorkplace(
        scratchRepository({ 'one.txt': numbered(12), 'two.txt': numbered(30) }),
      );
      const agents = { a: await agent('a'), b: await agent('b') };
      const [writer, remover] = [new Map(), new Map()];

      for (const [serial, { who, how, what, file, line }] of acts.entries()) {
        const lines = owner.has(file) ? owner.read(file).split('\n').slice(0, -1) : [];
        const written = what === 'delete' ? [] : [`by ${who} ${serial}`];
        const removed = lines.splice(line % (lines.length + 1), what === 'insert' ? 0 : 1, ...written);
        const content = lines.map((each) => `${each}\n`).join('');
        const commit = 'git add -A; git commit --allow-empty -m Step';
        const command = {
          shell: `printf '${content}' > ${file}`,
          commit,
          'shell and commit': `printf '${content}' > ${file}; ${commit}`,
        }[how];
        const { write, run } = agents[who] ?? { write: owner.write, run: owner.sh };
        await (how === 'edit' ? write(file, content) : run(command));
        if (how === 'commit') continue;
        for (const each of written) writer.set(`${file}: ${each}`, who);
        for (const each of removed) remover.set(`${file}: ${each}`, who);
      }

      const before = contentsOf(folder);
      for (const [who, { work }] of Object.entries(agents)) {
        const undone = await loom
          .owner('work.undo', { id: work })
          .catch((error) => (error.code === 'conflict' ? undefined : Promise.reject(error)));
        const after = linesIn(contentsOf(folder));
        const takenAway = [...remover].flatMap(([line, by]) =>
          by === who && writer.get(line) !== who ? line : [],
        );
        expect(after.filter((line) => remover.get(line) !== who)).toEqual(
          linesIn(before).filter((line) => !undone || writer.get(line) !== who),
        );
        expect(after.filter((line) => remover.get(line) === who).sort()).toEqual(
          undone ? takenAway.sort() : [],
        );
        if (undone?.snapshot) await loom.owner('snapshot.restore', { id: undone.snapshot });
        outcomes.undone += Number(undone?.snapshot !== undefined);
        outcomes.refused += Number(undone === undefined);
        expect(contentsOf(folder)).toEqual(before);
      }
    }),
    { numRuns: 8 },
  );
  expect(outcomes.undone).toBeGreaterThan(outcomes.refused);
});
