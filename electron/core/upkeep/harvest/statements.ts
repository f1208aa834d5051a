import { oneLine } from '#shared/fields.ts';
import { givesOrder, isAside, languageOf, opensWithOrder, type DocumentLanguage } from './orders.ts';
import { readPassages, type DocumentPassage } from './passages.ts';
import {
  banSign,
  featureHeading,
  idleHeading,
  obligation,
  plain,
  pointsAhead,
  polarity,
  restriction,
  ruleHeading,
} from './vocabulary.ts';

export interface Statement {
  title: string;
  /** The sentences and code that follow it and explain it. */
  body: string;
  line: number;
  topic?: string;
}

interface Sentence {
  text: string;
  line: number;
}

/** What stands above a list and belongs to each of its items. */
interface LeadIn {
  text: string;
  /** It makes a rule of an item that is not worded as one. */
  commands: boolean;
}

const longestLeadIn = 300;
const shortLabel = 4;
const boundary = /`[^`]*`|(?<!\b(?:e\.g|i\.e|etc|vs|ej|p|cf))[.!?]["')”]?\s+(?![\p{Ll}\s])|\n/gu;

/** The statements of a document that say what must or must not be done. */
export function* readStatements(markdown: string): Generator<Statement> {
  const language = languageOf(markdown);
  const passages = readPassages(markdown).filter(
    ({ isOnlyLinks, headings }) =>
      !isOnlyLinks && !headings.some((heading) => idleHeading.test(plain(heading))),
  );
  const parents = new Set(passages.map(({ parent }) => parent));
  const leadIns = new Map<DocumentPassage | undefined, LeadIn>();

  for (const passage of passages) {
    const sentences = sentencesOf(passage, language);
    const leadIn = leadIns.get(passage.parent) ?? headingLeadIn(passage);
    const last = sentences.at(-1)?.text ?? '';
    if (parents.has(passage) && introducesList(last, language)) {
      sentences.pop();
      leadIns.set(passage, extend(leadIn, last, language));
    } else if (leadIn) {
      leadIns.set(passage, leadIn);
    }
    yield* statementsOf(passage, sentences, leadIn, language);
  }
}

function statementsOf(
  passage: DocumentPassage,
  sentences: Sentence[],
  leadIn: LeadIn | undefined,
  language: DocumentLanguage,
): Statement[] {
  const statements: Statement[] = [];
  for (const [position, { text, line }] of sentences.entries()) {
    const open = statements.at(-1);
    const isOrder = wordsIn(text) > 1 && givesOrder(text, language);
    const isListedRule =
      position === 0 &&
      !isAside(text) &&
      (leadIn?.commands ||
        isUnderRuleHeading(passage, text) ||
        (passage.kind === 'item' && banSign.test(text)));
    if (isListedRule || (isOrder && !isIncidental(passage, text))) {
      const title = leadIn && position === 0 ? `${leadIn.text}: ${text}` : text;
      statements.push({ title, body: '', line, topic: passage.headings.at(-1) });
    } else if (open) {
      open.body += open.body === '' ? text : ` ${text}`;
    }
  }
  const last = statements.at(-1);
  if (last && passage.code && passage.text.endsWith(':')) {
    last.body = `${last.body}\n\n\`\`\`\`\n${passage.code}\`\`\`\``.trim();
  }
  return statements;
}

/** Tables, lists of features and captions such as "Run this:" use imperatives to describe. */
function isIncidental({ kind, headings, column = '' }: DocumentPassage, sentence: string): boolean {
  const isCaption = sentence.endsWith(':') && wordsIn(sentence) <= shortLabel;
  const describes =
    (kind === 'row' && !ruleHeading.test(plain(column))) ||
    isCaption ||
    featureHeading.test(plain(headings.at(-1) ?? ''));
  const words = plain(sentence);
  return describes && !obligation.test(words) && !restriction.test(words);
}

function isUnderRuleHeading({ kind, headings, parent }: DocumentPassage, sentence: string): boolean {
  if (kind !== 'item' || parent?.kind === 'item' || wordsIn(sentence) < 3) return false;
  return ruleHeading.test(plain(headings.at(-1) ?? ''));
}

function introducesList(sentence: string, language: DocumentLanguage): boolean {
  if (sentence.endsWith(':') || pointsAhead.test(plain(sentence))) return true;
  const isLabel = wordsIn(sentence) <= shortLabel && !/[.!]$/.test(sentence);
  return isLabel && (wordsIn(sentence) < 3 || !givesOrder(sentence, language));
}

function extend(outer: LeadIn | undefined, sentence: string, language: DocumentLanguage): LeadIn {
  const label = sentence.replace(/[:.]$/, '');
  const words = plain(label);
  const isOrder = obligation.test(words) || (wordsIn(label) > 2 && givesOrder(label, language));
  const commands = outer?.commands || polarity.test(words) || ruleHeading.test(words) || isOrder;
  return { text: (outer ? `${outer.text}: ${label}` : label).slice(-longestLeadIn), commands };
}

function headingLeadIn({ kind, headings }: DocumentPassage): LeadIn | undefined {
  const heading = headings.at(-1) ?? '';
  if (!polarity.test(plain(heading))) return undefined;
  return { text: heading.replace(/:$/, '').slice(0, longestLeadIn), commands: kind === 'item' };
}

/** A line break ends a sentence only where the next line starts an order, as in a file with one rule a line. */
function sentencesOf({ text, line: firstLine }: DocumentPassage, language: DocumentLanguage): Sentence[] {
  const sentences: Sentence[] = [];
  let start = 0;
  let line = firstLine;
  function cutAt(end: number): void {
    const piece = text.slice(start, end);
    if (piece.trim() !== '') sentences.push({ text: oneLine(piece), line });
    line += piece.split('\n').length - 1;
    start = end;
  }

  for (const { 0: mark, index } of text.matchAll(boundary)) {
    const end = index + mark.length;
    if (mark.startsWith('`')) continue;
    if (mark !== '\n' || (text[index - 1] !== ':' && startsOrder(text.slice(end, end + 80), language)))
      cutAt(end);
  }
  cutAt(text.length);
  return sentences;
}

function startsOrder(line: string, language: DocumentLanguage): boolean {
  const words = plain(line);
  return (
    /^[^\p{L}`(]*\p{Lu}/u.test(line) &&
    (/^(never|always|nunca|siempre) /.test(words) || opensWithOrder(words, language))
  );
}

function wordsIn(text: string): number {
  return text.split(' ').filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
}
