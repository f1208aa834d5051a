import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { maskPatch } from '#core/code/changes/mask-patch.ts';
import { fieldsAt } from '#core/hosts/adapters/fields.ts';
import type { Heard, Launching, Replacement } from '#core/hosts/adapters/launching.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import type { Mask } from '#core/kernel/masking/mask-writes.ts';
import { updateLaunch, type LaunchRow, launchingOf } from './launches.ts';
import {
  addEntry,
  completeTool,
  fitForKeeping,
  kept,
  lastEntry,
  rewriteText,
  runningTool,
} from './transcript.ts';
import type { Progress } from './turns.ts';

/** A line that is no part of the host's stream. */
export type Printed = { kind: 'printed'; text: string };

const lastWordsKept = 1500;

export function readLine(launching: Launching, line: string): (Heard | Printed)[] {
  try {
    const fields = fieldsAt(JSON.parse(line));
    if (typeof fields.type === 'string') return launching.read(fields);
  } catch {
    // It is not JSON.
  }
  return [{ kind: 'printed', text: line }];
}

/** Two long texts that share little would take seconds to compare, and are not worth showing here. */
function patchOf(edits: Replacement[], mask: Mask): string | undefined {
  const options = { headerOptions: FILE_HEADERS_ONLY, maxEditLength: 400 };
  const ended = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);
  const patch = edits
    .map(
      ({ path, before, after }) =>
        createTwoFilesPatch(path, path, ended(before), ended(after), undefined, undefined, options) ?? '',
    )
    .join('');
  return patch === '' || patch.length > kept.words ? undefined : maskPatch(patch, mask);
}

/** Writes what a host has said into its transcript, and adds it to `progress`. */
export function hear(
  call: Call,
  launch: LaunchRow,
  progress: Progress,
  heard: Heard | Printed,
  mask: Mask,
): void {
  const { db } = call;
  const { id } = launch;
  const fit = (text: string, most = kept.output): string => fitForKeeping(text, mask, most);
  const endOf = (earlier = '', text: string): string =>
    earlier.endsWith(text) ? earlier : `${earlier}\n${text}`.trim().slice(-lastWordsKept).toWellFormed();
  if (heard.kind !== 'printed') progress.hasSpoken = true;

  switch (heard.kind) {
    case 'conversation':
      if (launch.conversation !== heard.id && /^\w[\w-]*$/.test(heard.id))
        updateLaunch(call, launch, { conversation: (launch.conversation = heard.id) });
      return;
    case 'message': {
      const last = heard.continues ? lastEntry(db, id) : undefined;
      // A secret may come in two pieces, so the whole is masked again.
      const text = fit((last?.kind === 'message' ? last.text : '') + heard.text, kept.words);
      if (last?.kind === 'message') rewriteText(call, last, text);
      else if (text.trim() !== '') addEntry(call, id, { kind: 'message', text });
      progress.lastMessage = text.slice(-lastWordsKept).toWellFormed();
      return;
    }
    case 'tool':
      // Some hosts tell of a call when it begins, and again when it ends.
      if (runningTool(db, id, heard.call)) return;
      addEntry(call, id, {
        kind: 'tool',
        tool: heard.name,
        call_id: heard.call,
        text: fit(heard.text),
        patch: patchOf(heard.edits ?? [], mask) ?? null,
      });
      if (heard.acts) progress.acting.push(heard.call);
      if (/(question|approval)[_ .]wait/.test(`${heard.name} ${heard.text}`)) progress.waits++;
      return;
    case 'result': {
      const tool = runningTool(db, id, heard.call);
      if (tool) completeTool(call, tool, fit(heard.text), heard.failed);
      if (progress.acting.includes(heard.call) && !heard.failed) progress.acts++;
      progress.acting = progress.acting.filter((each) => each !== heard.call);
      return;
    }
    case 'trouble':
    case 'printed': {
      const text = fit(heard.text);
      const field = heard.kind;
      const refusal = launchingOf(launch.host).refusalInLog?.exec(text)?.[0];
      if (field === 'printed' || !progress.trouble?.endsWith(text))
        addEntry(call, id, refusal ? { kind: 'refusal', text: refusal } : { kind: 'output', text });
      progress[field] = endOf(progress[field], text);
      if (heard.kind === 'trouble') progress.resetsAt = heard.resetsAt ?? progress.resetsAt;
      return;
    }
    case 'end':
      progress.end = heard;
      return;
    case 'usage':
  }
}
