import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stringify as toToml } from 'smol-toml';
import { readOrganisationFile } from '#core/identity/organisation/file.ts';
import { kindOf, readText } from '#core/kernel/disk/checkout.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Profile } from '#shared/organisation.ts';
import type { ProfileLayout } from '../adapters/adapter.ts';
import { lineEndOf, type FileEdit } from './edits.ts';

const signature = 'Written by `telar setup` from telar.json.';

/** A skill says how to do something. What is true of the project stays in its documents and the loom. */
const skills = {
  'telar-claim': [
    'Take work from the Telar queue. Use before changing anything in this project.',
    '`telar work ready --profile YOURS` lists what you may take, and `telar work claim --profile YOURS` takes the first.',
    'Read the documents that its briefing names before you write. Log each decision with its reason.',
    'Run `telar verify`, then `telar work close`.',
  ],
  'telar-delegate': [
    'Give part of the work to a subagent, with no more authority than it needs.',
    'Make the part work of its own, with `telar node create work` or `telar work plan`.',
    '`telar session delegate NAME --profile P --paths GLOB --ttl-seconds N` returns a token.',
    'Give the subagent the token and the work id. It runs `telar session present TOKEN`, then `telar work claim ID`.',
  ],
  'telar-handoff': [
    'Pass work to another profile when the next step is outside your authority.',
    'Log what you did and what you decided: the next session knows only what Telar tells it.',
    '`telar work handoff ID PROFILE "IMPACT" "CONDITION TO GO ON"` releases the work to that profile.',
  ],
  'telar-accept': [
    'Judge work that another session has put in review.',
    '`telar work list --status review` lists it, and `telar context get ID` gives its criteria, result and verification.',
    'Repeat the verification yourself. Mend nothing.',
    'Then `telar work accept ID "WHAT YOU SAW"`, or `telar work reject ID "WHAT YOU SAW"`.',
  ],
};

/** The host's agent file for each profile, and the skills. A project that declares no profiles gets none. */
export function organisationFiles(folder: string, layout: ProfileLayout | undefined): FileEdit[] {
  if (layout === undefined) return [];
  const reading = readOrganisationFile(folder);
  const profiles = Object.entries(('parsed' in reading ? reading.parsed.profiles : undefined) ?? {});
  const wanted = new Map(
    profiles.map(([name, profile]) => [
      `${layout.agents}/${name}.${layout.format}`,
      agentFile(layout, name, profile),
    ]),
  );
  const skillFiles = Object.entries(skills).map(([name, [description = '', ...steps]]) => {
    const body = steps.map((step, index) => `${index + 1}. ${step}`).join('\n');
    return [`${layout.skills}/${name}/SKILL.md`, markdownFile(name, description, body)] as const;
  });
  if (profiles.length > 0) for (const [path, content] of skillFiles) wanted.set(path, content);

  const agents =
    kindOf(join(folder, layout.agents)) === 'folder' ? readdirSync(join(folder, layout.agents)) : [];
  const earlier = [
    ...agents.map((file) => `${layout.agents}/${file}`),
    ...skillFiles.map(([path]) => path),
  ].filter((path) => readText(join(folder, path))?.includes(signature));
  return [...new Set([...wanted.keys(), ...earlier])].map((path) => ({
    path,
    isProse: wanted.has(path),
    add(text) {
      if ('problem' in reading) throw new TelarError('invalid', reading.problem);
      if (text !== '' && !text.includes(signature)) throw new TelarError('invalid', say('hosts.notTelars'));
      return (wanted.get(path) ?? '').replaceAll('\n', lineEndOf(text));
    },
    remove: (text) => (text.includes(signature) ? '' : text),
  }));
}

function markdownFile(name: string, description: string, body: string): string {
  return `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\n\n<!-- ${signature} -->\n\n${body}\n`;
}

/** The profile itself comes with each claim, so this file cannot fall behind it. */
function agentFile({ format }: ProfileLayout, name: string, profile: Profile): string {
  const description =
    profile.description ?? [`The ${name} of this project`, ...(profile.authority ?? [])].join('. ');
  const instructions = `You act as the profile ${name}. If you were given a token, first run \`telar session present TOKEN\`.
Take work with \`telar work claim --profile ${name}\` (tool \`work_claim\`). Its briefing gives your authority, your exclusions,
the documents to read and the evidence due. When the next step is not yours, use \`telar work handoff\`.`;
  if (format === 'md') return markdownFile(name, description, instructions);
  return `# ${signature}\n${toToml({ name, description, developer_instructions: instructions })}`;
}
