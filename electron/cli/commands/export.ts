import { createReadStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { asOwner } from '../client/as-owner.ts';
import { call } from '../client/call-core.ts';
import { ownerFlags, parseFlags } from '../flags.ts';
import { readPin } from '../terminal.ts';
import { runOperation } from './operation.ts';

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseFlags('telar export', args, ownerFlags, 1);
  if ((positionals[0] ?? '-') !== '-') return runOperation('export.create', args);

  const pin = await readPin(values['pin-stdin'] === true);
  const folder = mkdtempSync(join(tmpdir(), 'telar-export-'));
  try {
    const { path } = await asOwner(pin, (identity) => call('export.create', { path: folder }, { identity }));
    await pipeline(createReadStream(path), process.stdout);
    return 0;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
