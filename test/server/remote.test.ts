import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { hour } from '#shared/time.ts';
import { key, openLoom, pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const url = 'https://desk.example.invalid';

/** A request as the owner's proxy would forward it. */
async function forwarded(port: number, path: string, input = {}, headers = {}) {
  const options = {
    port,
    host: '127.0.0.1',
    path,
    method: 'POST',
    agent: false,
    headers: { Host: new URL(url).host, 'User-Agent': 'Phone', ...headers },
  };
  const [response] = await once(request(options).end(JSON.stringify(input)), 'response');
  return { status: response.statusCode, ...(await json(response)) };
}

async function reachable() {
  const loom = await openLoom();
  const { port } = await loom.owner('remote.set', { url: `${url.toUpperCase()}/` });
  const call = (operation: string, input?: object, bearer?: string, headers = {}) =>
    forwarded(port, `/v1/${operation}`, input, {
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
      ...headers,
    });
  return { loom, port, call, signIn: async () => (await call('owner.login', { pin })).token };
}

test('it is off until the owner names an HTTPS origin, and its port lasts until they end it', async () => {
  const { loom, port, call, signIn } = await reachable();
  for (const wrong of [
    'http://desk.example.invalid',
    'desk.example.invalid',
    `${url}/telar`,
    'https://me:pw@desk.example.invalid',
    'https://localhost:8443',
  ])
    expect(await loom.owner.fails('remote.set', { url: wrong })).toMatchObject({ code: 'invalid' });
  expect(await loom.agent().fails('remote.set', { url })).toMatchObject({ code: 'forbidden' });
  await loom.restart();
  expect(await call('stats.today', {}, await signIn())).toMatchObject({ status: 200 });

  expect(await loom.owner('remote.set', { url: null })).toEqual({ signIns: [] });
  await expect(call('core.greeting')).rejects.toMatchObject({ code: 'ECONNREFUSED', port });
});

test("it takes only the owner's own sign-in there, under its one name, and shows no secret", async () => {
  const { loom, port, call, signIn } = await reachable();
  const token = await signIn();
  const desk = (await loom.window('owner.login', { pin })).token;
  const statuses = await Promise.all([
    call('work.ready', {}, key, { 'Telar-Session': 'a' }),
    call('work.ready', {}, desk),
    call('work.ready'),
    call('work.ready', {}, token, { Host: `127.0.0.1:${port}` }),
    call('work.ready', {}, token, { Host: 'other.example.invalid', 'X-Forwarded-Host': new URL(url).host }),
    call('work.ready', {}, token, { Origin: 'https://other.example.invalid' }),
    call('secret.get', { name: 'API_KEY' }, token),
    call('notify.get', {}, token),
    call('owner.recover', {}),
    call('remote.set', { url: 'https://other.example.invalid' }, token),
    forwarded(port, '/hooks/claude', {}, { Authorization: `Bearer ${key}` }),
    call('work.ready', {}, token, { Origin: url }),
  ]);
  expect(statuses.map(({ status }) => status)).toEqual([
    401, 401, 401, 403, 403, 403, 403, 403, 403, 403, 404, 200,
  ]);
  expect(await loom.bearing(token).fails('work.ready')).toMatchObject({ code: 'unauthenticated' });
});

test('sign-ins are listed, can be ended and expire, and wrong PINs there do not lock the desk', async () => {
  const { loom, call, signIn } = await reachable();
  const [first, second] = [await signIn(), await signIn()];
  const { signIns } = await loom.owner('remote.get');
  expect(signIns).toMatchObject([{ device: 'Phone' }, { device: 'Phone' }]);
  await loom.owner('remote.end', { id: signIns[0].id });
  const statusOf = async (token: string) => (await call('work.ready', {}, token)).status;
  expect([await statusOf(first), await statusOf(second)]).toEqual([401, 200]);
  loom.clock.advance(12 * hour);
  expect([await statusOf(second), (await loom.owner('remote.get')).signIns]).toEqual([401, []]);

  for (let guess = 0; guess < 5; guess++) await call('owner.login', { pin: 'a wrong guess' });
  expect((await call('owner.login', { pin })).status).toBe(429);
  for (const desk of [loom.window, loom.stranger])
    expect(await desk('owner.login', { pin })).toHaveProperty('token');
});

test('a port that another program has taken is reported, and never changed in silence', async () => {
  const { loom, port } = await reachable();
  const other = createServer();
  onTestFinished(() => void other.close());
  await loom.restart(0, () => {
    other.listen(port, '127.0.0.1');
    return readFileSync(join(loom.home, 'loom.db'));
  });
  await expect
    .poll(() => loom.owner('remote.get'))
    .toMatchObject({ port, problem: expect.stringContaining('could not be opened') });
  expect((await loom.owner('remote.set', { url })).port).not.toBe(port);
});

test("a notification carries its item's link", async () => {
  const { loom } = await reachable();
  const file = join(scratchFolder({ link: '' }), 'link');
  await loom.owner('notify.set', { command: `printf %s "$TELAR_LINK" > ${file}` });
  const agent = loom.agent();
  await agent('work.start', { title: 'Ask' });
  await agent('question.ask', { work: 'work-1', question: 'Which?', ground: 'direction' });
  await expect.poll(() => readFileSync(file, 'utf8')).toBe(`${url}/?open=question-1`);
});
