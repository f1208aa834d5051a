import i18next from 'i18next';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { worded } from '#renderer/ui/messages/words.ts';
import { openShop } from '#test/guard/shop.ts';
import { createWork, openLoom, pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

await i18next.init({ lng: 'es', resources: { es: { translation: { ui: { number: '{{value}}' } } } } });

const refusal = async (failing) => failing.then(({ message, wording }) => worded(message, wording));

test('errors of the system, of SQLite and of a parser are quoted in Spanish', async () => {
  const { owner } = await openLoom();
  const folder = scratchFolder({
    file: '',
    'rubbish.db': 'Long enough to be taken for a database. '.repeat(9),
  });
  expect(
    await refusal(owner.fails('backup.create', { path: join(folder, 'file', 'below', 'b.db') })),
  ).toMatch(/: una parte de la ruta no es una carpeta \(ENOTDIR, \S+\)\.$/);
  const restoring = (name) => refusal(owner.fails('backup.restore', { path: join(folder, name), pin }));
  expect(await restoring('rubbish.db')).toContain(
    ': el archivo no es una base de datos (SQLITE_NOTADB). No se',
  );
  expect(await restoring('file')).toContain(': no contiene ningún telar. No se');

  const project = join(folder, 'shop');
  mkdirSync(project);
  await owner('project.add', { path: project });
  for (const [json, fault] of [
    ['{\n"a": 1 "b": 2}', /2: no es JSON válido \(se esperaba «,» en la columna 8\)/],
    ['{"profiles": 3}', /se esperaba otro tipo de valor: objeto/],
  ]) {
    writeFileSync(join(project, 'telar.json'), json);
    const [{ problem, problemWording }] = (await owner('contract.changed')).items;
    expect(worded(problem, problemWording)).toMatch(fault);
  }
});

test("Telar's own cards follow the owner's language, but for what was edited", async () => {
  const loom = await openLoom();
  const { owner } = loom;
  const path = scratchFolder();
  const { resource } = await owner('project.add', { path });
  await loom.agent('a', path)('work.start', { title: 'Amasar' });
  await owner('node.update', { id: 'procedure-1', version: 1, when: 'Always' });
  await owner('owner.language', { language: 'es' });
  expect(await owner('node.get', { id: 'procedure-1' })).toMatchObject({
    title: 'Procedimiento general',
    when: 'Always',
  });
  expect((await owner('node.get', { id: resource })).body).toContain('Los archivos');
  expect((await owner('node.get', { id: 'person-1' })).role).toBe('Propietario');

  const bare = await createWork(owner);
  const { id: run } = await owner('gc.start');
  const { items } = await owner('gc.findings', { run, kind: 'incomplete' });
  await owner('gc.apply', { ids: items.map(({ id }) => id), fix: 'delegate' });
  const { work, followUp } = await owner('gc.finish');
  expect((await owner('node.get', { id: work })).body).toContain('Hallazgos: fichas incompletas');
  expect((await owner('node.get', { id: followUp })).body).toContain(`- ${bare} no tiene encargo`);

  const [keep, retire] = [await createWork(owner), await createWork(owner, { title: 'Hornear' })];
  await owner('gc.merge', { keep, retire });
  expect((await owner('node.get', { id: keep })).body).toBe(
    `Fusionado desde ${retire}:\n\n- título: Hornear`,
  );

  // Choosing a language leaves a new loom new.
  const fresh = await openLoom();
  await fresh.owner('owner.language', { language: 'es' });
  const exported = await owner('export.create', { path: scratchFolder() });
  expect((await fresh.owner('import.telar', { path: exported.path })).created).toBeGreaterThan(0);
});

test("a job's work, request and refusal are in Spanish, with no advice for the command line", async () => {
  const { loom, folder } = await openShop();
  const { owner } = loom;
  await owner('owner.language', { language: 'es' });
  async function holdAfter(job) {
    await loom.agent(job.job, folder).fails('command.begin', job);
    const { work } = (await owner('job.list')).items.at(-1);
    const { body, hold } = await owner('node.get', { id: work });
    expect(body).toContain('Una ejecución de una tarea programada');
    return worded(hold.evidence, hold.evidenceWording);
  }
  await owner('vault.open', { pin });
  const unlisted = await holdAfter({ argv: ['true'], job: 'Copiar', secrets: ['NOWHERE'] });
  expect(unlisted).toMatch(/^No se ejecutó\.\n\n.*NOWHERE/);
  expect(unlisted).not.toMatch(/telar [a-z]|--[a-z]| the /);

  expect(await holdAfter({ argv: ['./deploy.sh'], job: 'Desplegar' })).toContain(
    'Se ha pedido al propietario',
  );
  const [{ id, summary }] = (await owner('approval.list', { waiting: true })).items;
  expect(summary).toBe('Tarea programada: Desplegar');
  expect((await owner('approval.get', { id })).actions[0].why).toContain('Permite la tarea');
});
