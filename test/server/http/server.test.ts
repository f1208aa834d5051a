import { once } from 'node:events';
import { statSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { contracts } from '#shared/operations/index.ts';
import { machineWithLoom } from '#test/support/command.ts';
import { pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

async function served() {
  const machine = await machineWithLoom();
  await machine.serve('--port', '0');
  const { url, key } = machine.endpoint();
  return { ...machine, url, bearer: { Authorization: `Bearer ${key}` } };
}

test('bad requests get their coded errors and change nothing', async () => {
  const { post, url, bearer } = await served();
  const work = { type: 'work', title: 'T' };
  const answer = async (sent) => {
    const { status, body } = await sent;
    return [status, body.error?.code];
  };
  const raw = async (headers, ...chunks) => {
    const sending = request(`${url}/v1/node.create`, {
      method: 'POST',
      headers: { ...bearer, 'Telar-Session': 'a', ...headers },
    });
    for (const chunk of chunks) sending.write(chunk);
    const [response] = await once(sending.end(), 'response');
    sending.on('error', () => {});
    return { status: response.statusCode, body: await json(response) };
  };
  const huge = { ...work, body: 'x'.repeat(9 * 2 ** 20) };

  expect(await answer(post('node.create', '{"type": '))).toEqual([400, 'invalid']);
  expect(await answer(post('node.create', { ...work, extra: 1 }))).toEqual([400, 'invalid']);
  expect(await answer(post('node.create', work, { 'Telar-Cwd': 'relative' }))).toEqual([400, 'invalid']);
  expect(await answer(post('node.create', work, { 'Telar-Session': 'a%0Ab' }))).toEqual([400, 'invalid']);
  expect(await answer(post('node.create', work, { Authorization: 'Bearer wrong' }))).toEqual([
    401,
    'unauthenticated',
  ]);
  expect(await answer(post('node.create', work, { Authorization: null }))).toEqual([401, 'unauthenticated']);
  expect(await answer(post('node.create', work, { 'Telar-Session': null }))).toEqual([
    401,
    'unauthenticated',
  ]);
  expect(await answer(raw({ Host: 'elsewhere.example' }, JSON.stringify(work)))).toEqual([403, 'forbidden']);
  expect(await answer(raw({ Origin: 'http://localhost:1' }, JSON.stringify(work)))).toEqual([
    403,
    'forbidden',
  ]);
  expect(await answer(raw({ Origin: 'null' }, JSON.stringify(work)))).toEqual([403, 'forbidden']);
  expect(await answer(post('constructor'))).toEqual([404, 'not_found']);
  expect(await answer(post('node.create', huge))).toEqual([413, 'too_large']);
  expect(await answer(raw({}, JSON.stringify(huge)))).toEqual([413, 'too_large']);
  expect(JSON.stringify(await post('owner.login', '{"pin": hunter22}'))).not.toContain('hunter22');
  expect((await post('node.list', { type: 'work' })).body).toEqual({ items: [] });
});

test('the data folder and the endpoint are private, and only health needs no bearer', async () => {
  const { home, url, bearer } = await served();
  expect([home, join(home, 'endpoint.json')].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600,
  ]);
  const statuses = await Promise.all(
    ['health', 'openapi.json', 'events'].map(async (route) => (await fetch(`${url}/v1/${route}`)).status),
  );
  expect(statuses).toEqual([200, 401, 401]);

  const { paths } = await (await fetch(`${url}/v1/openapi.json`, { headers: bearer })).json();
  expect(Object.values(paths).flatMap(({ post }) => post?.operationId ?? [])).toEqual([...contracts.keys()]);
  expect(paths['/v1/work.log'].post.requestBody.content['application/json'].schema.required).toEqual([
    'id',
    'text',
  ]);
});

test('of 32 simultaneous claims exactly one wins', async () => {
  const { post } = await served();
  const { id } = (await post('node.create', { type: 'work', title: 'Contested' })).body;
  const claims = await Promise.all(
    Array.from({ length: 32 }, (_, n) => post('work.claim', { id }, { 'Telar-Session': `s${n}` })),
  );
  expect(claims.filter(({ status }) => status === 200)).toHaveLength(1);
  expect(claims.filter(({ body }) => body.error?.code === 'already_claimed')).toHaveLength(31);
  expect((await post('work.history', { id })).body.items).toMatchObject([{ kind: 'started' }]);
});

test('headers carry the folder, the key of a retry and the bearer of the owner', async () => {
  const { post } = await served();
  const path = join(scratchFolder({ 'año 100%/file': '' }), 'año 100%');
  const project = (await post('project.add', { path })).body.id;
  const headers = { 'Telar-Cwd': encodeURIComponent(path), 'Idempotency-Key': 'once' };
  const created = await post('node.create', '\uFEFF{"type": "work", "title": "T"}', headers);
  expect(created.body).toMatchObject({ project });
  expect(await post('node.create', { title: 'T', type: 'work' }, headers)).toEqual(created);

  const { token } = (await post('owner.login', { pin }, { Authorization: null })).body;
  const review = { id: created.body.id, version: 1 };
  expect((await post('review.mark', review)).status).toBe(403);
  expect((await post('review.mark', review, { Authorization: `Bearer ${token}` })).status).toBe(200);
});

test('a listener hears a claim, and then its expiry with no call made', async () => {
  const { post, url, bearer } = await served();
  const events = await fetch(`${url}/v1/events`, { headers: bearer });
  expect(events.headers.get('content-type')).toBe('text/event-stream');
  await post('work.start', { title: 'Brief', ttlSeconds: 1 });
  let heard = '';
  for await (const chunk of events.body.pipeThrough(new TextDecoderStream())) {
    heard += chunk;
    if (heard.includes('upkeep')) break;
  }
  expect([...heard.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data))).toMatchObject([
    { operation: 'work.start', ids: ['work-1'] },
    { operation: 'upkeep', ids: ['work-1'] },
  ]);
});
