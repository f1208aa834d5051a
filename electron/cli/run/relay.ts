import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { outputKept } from '#shared/limits.ts';
import { StreamMask } from '#shared/masking/stream-mask.ts';
import { OtherSecretsMask, type FindSecrets } from './other-secrets.ts';

export interface Masking {
  /** Those that the command was given. */
  secrets: Record<string, string>;
  /** Absent when the vault holds no others. */
  findOthers?: FindSecrets;
}

/** Milliseconds without output after which a prompt is shown whole. */
const promptDelay = 50;
/** And after which, once the command has exited, a stream that is still open belongs to something it left behind. */
const lingering = 250;

/** Passes one stream of a command on, masked, at the pace of its reader. */
export class Relay {
  readonly #source: Readable;
  readonly #destination: Writable;
  readonly #mask: StreamMask;
  readonly #others: OtherSecretsMask | undefined;
  readonly #quiet: NodeJS.Timeout;
  #tail = '';
  #isCut = false;

  constructor(source: Readable, destination: Writable, { secrets, findOthers }: Masking) {
    this.#source = source;
    this.#destination = destination;
    this.#mask = new StreamMask(secrets);
    this.#others = findOthers && new OtherSecretsMask(findOthers, (bytes) => this.#show(bytes));
    this.#quiet = setTimeout(() => this.#pass(this.#mask.release()), promptDelay);
    source.on('data', (chunk: Buffer) => {
      this.#pass(this.#mask.push(chunk.toString('latin1')));
      this.#quiet.refresh();
    });
    destination.on('drain', () => this.#keepPace());
    // A reader such as `head` has left. The command then meets a closed pipe, as it would without Telar.
    destination.on('error', () => source.destroy());
  }

  /** Call it once the command has exited. Returns the end of what was shown. */
  async finish(): Promise<string> {
    const source = this.#source;
    const giveUp = setInterval(() => source.isPaused() || source.destroy(), lingering);
    source.on('data', () => giveUp.refresh()).on('resume', () => giveUp.refresh());
    if (!source.closed) await once(source, 'close');
    clearInterval(giveUp);
    clearTimeout(this.#quiet);
    this.#pass(this.#mask.end());
    await this.#others?.end();
    const kept = Buffer.from(this.#tail, 'latin1').toString();
    return this.#isCut ? `[earlier output was not kept]\n${kept}` : kept;
  }

  #pass(bytes: string): void {
    if (this.#others === undefined) return this.#show(bytes);
    this.#others.push(bytes);
    this.#keepPace();
  }

  #show(bytes: string): void {
    const all = this.#tail + bytes;
    this.#isCut ||= all.length > outputKept;
    this.#tail = all.slice(-outputKept);
    if (bytes !== '') this.#destination.write(bytes, 'latin1');
    this.#keepPace();
  }

  #keepPace(): void {
    if (this.#destination.writableNeedDrain || this.#others?.isFull) this.#source.pause();
    else this.#source.resume();
  }
}
