import { findNodeAtLocation, getNodeValue, parseTree, type ParseError } from 'jsonc-parser';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import { jsonFault } from '#core/kernel/disk/json-faults.ts';
import { textOf } from '#core/kernel/disk/user-file.ts';
import { problemOf } from '#core/kernel/dispatch/problems.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import { organisation, organisationFile, type Organisation } from '#shared/organisation.ts';
import type { Message } from '#shared/wording.ts';

/** With no file, the organisation is the empty one. */
export type FileReading = { text?: string } & ({ parsed: Organisation } | { problem: Message });

export function readOrganisationFile(folder: string): FileReading {
  const file = join(folder, organisationFile);
  if (kindOf(file) !== 'file') return { parsed: {} };
  if (statSync(file).size > limits.textBytes) {
    return {
      problem: say('identity.organisationTooLarge', {
        file: organisationFile,
        kibibytes: limits.textBytes / 1024,
      }),
    };
  }
  // How an editor saved it is no change for the owner to accept.
  const text = textOf(readFileSync(file))?.replaceAll('\r\n', '\n');
  if (text === undefined) return { problem: say('identity.organisationNotText', { file: organisationFile }) };
  return { text, ...parse(text) };
}

function parse(text: string): FileReading {
  const at = (offset = 0): Message =>
    say('identity.organisationLine', {
      file: organisationFile,
      line: text.slice(0, offset).split('\n').length,
    });
  if (text.trim() === '') return { problem: say('identity.organisationEmpty', { file: organisationFile }) };
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error !== undefined || tree === undefined) {
    const cause = error ? jsonFault(error) : say('causes.valueExpected');
    const column = (error?.offset ?? 0) - text.slice(0, error?.offset).lastIndexOf('\n');
    return {
      problem: say('identity.organisationNotJson', { place: at(error?.offset), cause, column }),
    };
  }
  const { data, error: invalid } = organisation.safeParse(getNodeValue(tree));
  const [issue] = invalid?.issues ?? [];
  if (issue === undefined) return { parsed: data ?? {} };
  const path = [...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])] as (
    | string
    | number
  )[];
  // A field that is missing has no line of its own, so that of the object around it is given.
  const node = findNodeAtLocation(tree, path) ?? findNodeAtLocation(tree, path.slice(0, -1));
  return {
    problem: say('identity.organisationInvalid', {
      place: at(node?.offset),
      field: path.join('.') || say('identity.wholeFile'),
      problem: problemOf(issue),
    }),
  };
}
