import { z } from 'zod';
import { say } from '#shared/messages/say.ts';
import { composeBody, factList, paragraphs, type Comment, type SourceItem } from '../source.ts';
import type { Standing } from './backlog-statuses.ts';
import { readChecklist } from './checklist.ts';
import { filledText, looseList, looseText, sourceId, typeLabels, type ValueReader } from './values.ts';

export const taskFields = z.object({
  id: sourceId,
  title: filledText,
  status: looseText,
  priority: looseText,
  type: looseText,
  milestone: looseText,
  assignee: looseList(looseText),
  labels: looseList(looseText),
  references: looseList(looseText),
  dependencies: looseList(looseText),
  parent_task_id: looseText,
  created_date: looseText,
  updated_date: looseText,
  due_date: looseText,
});
export type TaskFields = z.output<typeof taskFields>;

const markerPattern = /^\s*<!--\s*[A-Z_:]+:(BEGIN|END)\s*-->\s*$/;
const commentPattern = /^((?:\w+:.*\n){0,10})---[ \t]*\n([^]*?)\n---[ \t]*$/gm;

/** Everything but the edges, which need the other tasks. */
export function toItem(
  fields: TaskFields,
  markdown: string,
  standing: Standing,
  values: ValueReader,
): SourceItem {
  const closed = standing === 'done' || standing === 'cancelled';
  const sections = splitSections(markdown);
  const take = (heading: RegExp): string => {
    const found = [...sections].filter(([name]) => heading.test(name));
    for (const [name] of found) sections.delete(name);
    return paragraphs(...found.map(([, text]) => text.trim()));
  };

  const description = take(/^(description)?$/i);
  const { criteria, met, rest } = readChecklist(take(/^acceptance criteria/i));
  const summary = closed ? take(/^final summary$/i) : '';
  const discussion = take(/^comments$/i);
  const comments = [...discussion.matchAll(commentPattern)].map(([, head = '', text = '']) =>
    toComment(head, text, values),
  );
  const created = values.date('created_date', fields.created_date);
  const updated = values.date('updated_date', fields.updated_date) ?? created;
  return {
    id: fields.id,
    card: {
      title: fields.title,
      body: composeBody(description, {
        'Acceptance criteria': rest,
        ...Object.fromEntries(sections),
        Comments: discussion.replaceAll(commentPattern, ''),
        Details: paragraphs(
          sections.get('Details') ?? '',
          factList({
            Assignee: fields.assignee.join(', '),
            Milestone: fields.milestone,
            References: fields.references.join(', '),
          }),
        ),
      }),
      priority: values.priority(fields.priority),
      labels: [...typeLabels(fields.type), ...fields.labels],
      criteria,
      due: values.cardDate('due_date', fields.due_date),
      result: summary || fields.status || 'Done',
    },
    met,
    status: fields.status,
    closed,
    cancelled: standing === 'cancelled',
    waiting: standing === 'waiting' ? { reason: say('imports.notToStart') } : undefined,
    created,
    updated,
    closing: updated,
    comments,
  };
}

/** The text under each `##` heading. A heading inside code, or between a pair of markers, is only text. */
function splitSections(markdown: string): Map<string, string> {
  const sections = new Map<string, string>();
  let heading = '';
  let inCode = false;
  let inMarkers = false;
  for (const line of markdown.split('\n')) {
    const marker = markerPattern.exec(line)?.[1];
    if (marker !== undefined) {
      inMarkers = marker === 'BEGIN';
      inCode = false;
      continue;
    }
    if (/^\s*(```|~~~)/.test(line)) inCode = !inCode;
    const [, title] = (inCode || inMarkers ? null : /^##\s(.*)/.exec(line)) ?? [];
    if (title !== undefined) heading = title.replaceAll(/\s+/g, ' ').trim();
    else sections.set(heading, `${sections.get(heading) ?? ''}${line}\n`);
  }
  return sections;
}

function toComment(head: string, text: string, values: ValueReader): Comment {
  const field = (name: string): string => new RegExp(`^${name}:(.*)`, 'm').exec(head)?.[1]?.trim() ?? '';
  return { author: field('author'), text: text.trim(), date: values.date('created', field('created')) };
}
