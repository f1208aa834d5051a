import { resolve } from 'node:path';
import { realPath } from '#core/kernel/disk/checkout.ts';
import type { Stage } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import type { Row } from '#db/tables.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import { bind, folderOfCaller, readForApproval, shellAt, type Binding } from './binding.ts';
import { bindTree, statesOf, treesShippedBy } from './trees.ts';

export type BoundAction = Pick<Row<'actions'>, 'command' | 'why' | 'cwd' | 'binding'>;

/** Reads the commands, their scripts and their working trees, outside any transaction. */
export async function bindActions(
  stage: Stage,
  dataFolder: string,
  { destination, actions }: Pick<ValidInput<'approval.request'>, 'destination' | 'actions'>,
): Promise<BoundAction[]> {
  const slices = new Slices(stage);
  const folder = stage.read(folderOfCaller);
  const isProduction = stage.read(
    ({ db }) => requireNode(db, destination, 'resource').environment === 'production',
  );
  const read = await slices.map(actions, ({ command, why, cwd = '.' }) => {
    const place = shellAt(realPath(resolve(folder, cwd)), dataFolder);
    const steps = readForApproval(command, place);
    return { command, why, place, steps, shipped: treesShippedBy(steps, place.cwd, isProduction) };
  });
  const states = await statesOf(read.flatMap(({ shipped }) => shipped));
  const outputs = read.flatMap(({ steps }) =>
    steps.flatMap(({ writes }) => writes.map(({ path }) => realPath(path))),
  );
  return slices.map(read, ({ command, why, place, steps, shipped }) => {
    const trees = shipped.flatMap((tree) => {
      const state = states.get(tree);
      return state ? bindTree(tree, state, outputs) : [];
    });
    const binding: Binding = { ...bind(steps, command, place), trees };
    return { command, why, cwd: place.cwd, binding: JSON.stringify(binding) };
  });
}
