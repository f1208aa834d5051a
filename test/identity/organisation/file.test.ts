import { expect, test } from 'vitest';
import { readOrganisationFile } from '#core/identity/organisation/file.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const read = (content: string) => readOrganisationFile(scratchFolder({ 'telar.json': content }));

test('comments and trailing commas are read', () => {
  expect(read('// Ours\n{"commands": {"unit": "npm test",},}')).toMatchObject({
    parsed: { commands: { unit: 'npm test' } },
  });
});

test.for([
  [' \n', 'is empty'],
  ['```json\n{}\n```', 'line 1: not valid JSON (invalid symbol in column 1)'],
  ['{"profiles": {"a": {"acceptance": ["Unit"]}}, "commands": {"unit": "x"}}', '"Unit" is spelled "unit"'],
])('%j is refused with its cause', ([content, cause]) => {
  expect(read(content)).toMatchObject({ problem: { text: expect.stringContaining(cause) } });
});
