import { z } from 'zod';
import { line, listOf, projectPath, requiredText } from './fields.ts';
import { say } from './messages/say.ts';

export const organisationFile = 'telar.json';

/** It also names the host's agent file. */
const name = z.string().regex(/^[a-z\d][\w-]{0,63}$/i, say('validation.plainName').text);

const layer = z.strictObject({
  id: name,
  paths: listOf(projectPath).describe('The documents that are the authority on it'),
  required: z.boolean().optional().describe('No work is claimed while one of them is missing'),
  profiles: listOf(name).optional().describe('Who gets it; by default, every profile'),
});

const profile = z.strictObject({
  description: line.optional(),
  authority: listOf(line).optional().describe('What it may decide'),
  responsibilities: listOf(line).optional(),
  exclusions: listOf(line).optional().describe('What it must not do'),
  paths: listOf(projectPath).optional().describe('The only globs that it may write'),
  knowledge: listOf(name).optional().describe('The ids of its layers'),
  handoff: listOf(line).optional().describe('When it hands work to another profile'),
  acceptance: listOf(name).optional().describe('The evidence that closing needs'),
  clearance: z.boolean().optional().describe('It may read confidential cards'),
});
export type Profile = z.infer<typeof profile>;

export const organisation = z
  .strictObject({
    $schema: z.string().optional(),
    knowledge: z.strictObject({ layers: listOf(layer) }).optional(),
    profiles: z.record(name, profile).optional(),
    commands: z
      .record(name, requiredText)
      .optional()
      .describe('The command that yields each kind of evidence'),
    policy: z.strictObject({ requireIndependentAcceptance: z.boolean().optional() }).optional(),
  })
  .superRefine(({ knowledge, profiles = {}, commands = {} }, context) => {
    const layers = knowledge?.layers ?? [];
    const expectKnown = (given: string[] | undefined, known: string[], path: (string | number)[]): void =>
      given?.forEach((each, index) => {
        const said = say('validation.notOneOf', { name: each, known });
        if (!known.includes(each))
          context.addIssue({ code: 'custom', path: [...path, index], message: said.text, params: { said } });
      });
    for (const [index, each] of layers.entries()) {
      expectKnown(each.profiles, Object.keys(profiles), ['knowledge', 'layers', index, 'profiles']);
    }
    for (const [id, each] of Object.entries(profiles)) {
      for (const [index, evidence] of (each.acceptance ?? []).entries()) {
        // Evidence that names no command is taken on the agent's word, so a slip would switch a check off.
        const meant = Object.keys(commands).find((known) => known.toLowerCase() === evidence.toLowerCase());
        if (meant === undefined || Object.hasOwn(commands, evidence)) continue;
        const said = say('validation.misspelt', { evidence, meant });
        context.addIssue({
          code: 'custom',
          path: ['profiles', id, 'acceptance', index],
          message: said.text,
          params: { said },
        });
      }
      expectKnown(
        each.knowledge,
        layers.map((known) => known.id),
        ['profiles', id, 'knowledge'],
      );
    }
  });
export type Organisation = z.infer<typeof organisation>;
export type Layer = z.infer<typeof layer>;
