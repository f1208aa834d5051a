import { estimateTokenCount } from 'tokenx';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import type { Briefing } from '#shared/operations/queue/briefing.ts';
import { sections, type Block, type Section } from './blocks.ts';

type Omission = Briefing['omitted'][number];

const commandsNamed = 3;
/** No token is this long, so a huge text is turned down without being counted. */
const charactersPerTokenAtMost = 20;

/** A page that is being filled, most important first, up to a budget of tokens. */
export class BriefingPage {
  readonly #placed = new Map<Section, Block[]>();
  readonly #leftOut = new Map<Section, { count: number; commands: Set<string> }>();
  readonly delivered: NodeRow[] = [];
  #room: number;

  constructor(room: number) {
    this.#room = room;
  }

  get room(): number {
    return this.#room;
  }

  /** Places a block whole if it leaves `reserve` tokens free, and says whether it did. */
  place(block: Block, reserve = 0): boolean {
    const placed = this.#placed.get(block.section);
    const room = this.#room - reserve;
    if (block.text.length > room * charactersPerTokenAtMost) return false;
    const cost = estimateTokenCount(`${placed ? '' : `## ${block.section}\n\n`}${block.text}\n\n`) + 1;
    if (cost > room) return false;
    this.#room -= cost;
    if (placed) placed.push(block);
    else this.#placed.set(block.section, [block]);
    if (block.node) this.delivered.push(block.node);
    return true;
  }

  /** Places a block whole, else in short, else not at all, and notes what is missing. */
  offer(block: Block, { preferShort = false, reserve = 0 } = {}): void {
    const { short, text } = block;
    const hasShort = short !== undefined && short !== text;
    if (!(preferShort && hasShort) && this.place(block, reserve)) return;
    if (hasShort) this.place({ ...block, text: short, node: undefined }, reserve);
    this.leaveOut(block.section, block.how);
  }

  leaveOut(section: Section, how: string, count = 1): void {
    if (count === 0) return;
    const entry = this.#leftOut.get(section) ?? { count: 0, commands: new Set() };
    this.#leftOut.set(section, { count: entry.count + count, commands: entry.commands.add(how) });
  }

  omissions(): Omission[] {
    return [...this.#leftOut].map(([section, { count, commands }]) => ({
      what: `${section}: ${count} cut or left out`,
      how:
        [...commands].slice(0, commandsNamed).join('; ') +
        (commands.size > commandsNamed ? '; and so on' : ''),
    }));
  }

  paragraphs(): string[] {
    return sections.flatMap((section) => {
      const blocks = this.#placed.get(section)?.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0));
      return blocks ? [`## ${section}`, ...blocks.map(({ text }) => text)] : [];
    });
  }
}
