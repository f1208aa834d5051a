import MarkdownIt, { type Token } from 'markdown-it';

/** A paragraph, the first paragraph of a list item, or a table row, as plain text with its code spans. */
export interface DocumentPassage {
  text: string;
  /** Counted from 1. */
  line: number;
  kind: 'paragraph' | 'item' | 'row';
  /** Outermost first. */
  headings: string[];
  /** The item that it is nested in, or the paragraph right above its list. */
  parent?: DocumentPassage;
  /** For a row, the heading of its table's first column. */
  column?: string;
  isOnlyLinks: boolean;
  /** The code block right below it. */
  code?: string;
}

const parser = new MarkdownIt({ html: true });

export function readPassages(markdown: string): DocumentPassage[] {
  const passages: DocumentPassage[] = [];
  const outline: string[] = [];
  const lists: { parent?: DocumentPassage; item?: DocumentPassage }[] = [];
  let headings: string[] = [];
  let previous: DocumentPassage | undefined;
  let column: string | undefined;
  let row: DocumentPassage | undefined;

  const tokens = parser.parse(markdown.replaceAll('\u00A0', ' '), {});
  for (const [position, token] of tokens.entries()) {
    const list = lists.at(-1);
    const opener = tokens[position - 1];
    const line = (token.map?.[0] ?? 0) + 1;
    if (token.type.endsWith('_list_open')) lists.push({ parent: list ? list.item : previous });
    else if (token.type.endsWith('_list_close')) {
      lists.pop();
      previous = undefined;
    } else if (token.type === 'list_item_open' && list) list.item = undefined;
    else if (token.type === 'tr_open')
      row = { text: '', line, kind: 'row', headings, column, isOnlyLinks: false };
    else if (token.type === 'tr_close' && row?.text) passages.push(row);
    else if (token.type === 'fence' || token.type === 'code_block') {
      if (previous) previous.code = token.content;
      previous = undefined;
    } else if (token.type !== 'inline') continue;
    else if (opener?.type === 'heading_open') {
      outline.length = Number(opener.tag.slice(1)) - 1;
      outline.push(textOf(token));
      headings = outline.filter(Boolean);
      previous = undefined;
    } else if (opener?.type === 'th_open') {
      if (tokens[position - 2]?.type === 'tr_open') column = textOf(token);
    } else if (opener?.type === 'td_open' && row) {
      row.text = [row.text, textOf(token)].filter(Boolean).join(' — ');
    } else if (opener?.type === 'paragraph_open') {
      const isItem = list !== undefined && list.item === undefined;
      previous = {
        text: textOf(token),
        line,
        kind: isItem ? 'item' : 'paragraph',
        headings,
        parent: isItem ? list.parent : undefined,
        isOnlyLinks: hasOnlyLinks(token),
      };
      if (isItem) list.item = previous;
      passages.push(previous);
    }
  }
  return passages;
}

function textOf({ children }: Token): string {
  const pieces = (children ?? []).map(({ type, content }) => {
    if (type === 'code_inline') return `\`${content}\``;
    if (type.endsWith('break')) return '\n';
    // "<name>" in prose is a placeholder far more often than a tag.
    if (type === 'html_inline')
      return /^<(!--|\/|(a|b|i|br|em|strong|code|kbd|img|span|sub|sup)\b)/.test(content) ? '' : content;
    return type === 'text' ? content : '';
  });
  return pieces
    .join('')
    .replace(/^\[([ x]|![a-z]+)\]\s/i, '')
    .trim();
}

function hasOnlyLinks({ children }: Token): boolean {
  let inLink = false;
  for (const { type, content } of children ?? []) {
    if (type.startsWith('link_')) inLink = type === 'link_open';
    else if (!inLink && /\p{L}/u.test(content)) return false;
  }
  return true;
}
