import { join } from 'node:path';
import { expect, test } from 'vitest';
import { byHand } from '#test/code/workplace.ts';
import { launchable } from './connected.ts';
import { realHosts } from './programs.ts';

test.for(realHosts)(
  '%s takes a card to the base branch, with no setup, and sleeps on a question',
  async (name) => {
    const { project, host, owner } = await launchable(name, {
      'a.txt': 'one\n',
      '.gemini/settings.json': '{}\n',
    });
    await owner('node.create', { type: 'work', title: '--help with prices' });

    const { script, heard, requests } = host.model;
    script.push(
      host.shell('cat .env'),
      host.telar('question_ask', { work: 'work-1', question: 'Which currency?', ground: 'direction' }),
      'I wait.',
    );
    const model = name === 'opencode' ? 'scripted/model' : undefined;
    const { id, folder } = await owner('launch.start', { work: 'work-1', host: name, model });
    const launch = () => owner('launch.get', { id });
    await expect.poll(launch, { timeout: 120_000 }).toMatchObject({ status: 'waiting', waitsFor: 'answer' });
    expect(requests[0]).toContain('--help with prices');
    expect(byHand(folder).sh('git status --short --ignored && git ls-files -t')).toBe(
      'H .gemini/settings.json\nH a.txt',
    );

    script.push(
      host.write(join(folder, 'price.txt'), 'euros'),
      host.shell('echo $PORT > port.txt'),
      'Priced in euros.',
    );
    await owner('question.answer', { id: 'question-1', answer: 'Euros, always' });
    await expect.poll(launch, { timeout: 120_000 }).toMatchObject({ status: 'finished' });
    expect(heard[3]).toContain('Euros, always');
    expect(requests.at(-1)).toContain('I wait.');

    const { items } = await owner('launch.transcript', { id });
    expect(
      items
        .filter(({ kind }) => !/output|notice/.test(kind))
        .map(({ kind }) => kind)
        .sort()
        .join(' '),
    ).toBe('message message prompt prompt refusal tool tool tool');
    expect(await owner('usage.get', { work: 'work-1' })).toMatchObject({
      tokens: 6 * 150,
      usd: expect.any(Number),
    });
    await owner('work.land', { id: 'work-1' });
    expect(byHand(project).sh('git diff --name-only HEAD~ && cat port.txt')).toBe(
      `port.txt\nprice.txt\n${(await launch()).port}`,
    );
  },
);
