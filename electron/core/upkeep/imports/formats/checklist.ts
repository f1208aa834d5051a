export interface Checklist {
  criteria: string[];
  met: string[];
  /** The lines that are not items of the list. */
  rest: string;
}

const itemPattern = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[([ x])\]\s*)?(?:#\d+\s+)?(\S.*)$/i;

/** Takes the items of a Markdown list as criteria. An indented line goes on with the item above it. */
export function readChecklist(text: string): Checklist {
  const items: { text: string; met: boolean }[] = [];
  const rest: string[] = [];
  let open: (typeof items)[number] | undefined;
  let inCode = false;
  for (const line of text.split('\n')) {
    const isFence = /^\s*(```|~~~)/.test(line);
    if (isFence) inCode = !inCode;
    const [, tick = '', wording] = (inCode ? null : itemPattern.exec(line)) ?? [];
    if (wording !== undefined) {
      open = { text: wording.trim(), met: tick.toLowerCase() === 'x' };
      items.push(open);
    } else if (open && !isFence && /^\s+\S/.test(line)) {
      open.text += ` ${line.trim()}`;
    } else {
      open = undefined;
      rest.push(line);
    }
  }
  return {
    criteria: items.map((item) => item.text),
    met: items.filter((item) => item.met).map((item) => item.text),
    rest: rest.join('\n').trim(),
  };
}
