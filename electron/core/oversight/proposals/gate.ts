import type { Call, Handlers, Stage } from '#core/kernel/dispatch/call.ts';
import { presentNode } from '#core/queue/work/present.ts';
import type { Synchronous } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { contracts, type OperationName } from '#shared/operations/index.ts';
import type { Loosening, ProposalReceipt } from '#shared/operations/oversight/proposals.ts';
import { attempt, Withheld } from './attempt.ts';
import { describeReasons } from './present.ts';
import { propose } from './proposals.ts';

type Write<Result = object> = (call: Call) => Result;
type AnyHandler =
  | ((call: Call, input: object) => object)
  | { prepare(stage: Stage, input: object): Promise<Write> };

/** Watches every write of every agent, so that an operation added later is no way round the owner. */
export function gated<Group extends Partial<Handlers>>(handlers: Group): Group {
  const entries = Object.entries(handlers) as [OperationName, AnyHandler][];
  const watched = entries.map(([name, handler]) => [
    name,
    contracts.get(name)?.effect === 'write' ? gate(name, handler) : handler,
  ]);
  return Object.fromEntries(watched) as Group;
}

function gate(operation: OperationName, handler: AnyHandler): AnyHandler {
  if (typeof handler !== 'function') {
    return {
      async prepare(stage, input) {
        const write = <Result>(step: Write<Synchronous<Result>>): Promise<Result> =>
          stage.write<Result>((call) => writeOrRefuse(call, operation, step));
        const finish = await handler.prepare({ ...stage, write }, input);
        return (call) => writeOrRefuse(call, operation, finish);
      },
    };
  }
  return (call, input) => {
    const write: Write = (watched) => handler(watched, input);
    if (!contracts.get(operation)?.proposable) return writeOrRefuse(call, operation, write);
    const made = writeOrPropose(call, operation, input, write);
    if ('result' in made) return made.result;
    return 'id' in input ? { ...presentNode(call, String(input.id)), ...made } : made;
  };
}

/** `operation` with `input` must do what `write` does, because that is what accepting will call. */
export function writeOrPropose<Result>(
  call: Call,
  operation: OperationName,
  input: object,
  write: Write<Result>,
): { result: Result } | { proposal: ProposalReceipt } {
  if (call.actor.kind !== 'agent') return { result: write(call) };
  const made = attempt(call, write);
  return made instanceof Withheld ? { proposal: propose(call, operation, input, made) } : made;
}

function writeOrRefuse<Result>(call: Call, operation: OperationName, write: Write<Result>): Result {
  if (call.actor.kind !== 'agent') return write(call);
  // A handoff gives the work up, so the profile that it names is no gain to its agent.
  const isHandoff = ({ code }: Loosening): boolean =>
    code === 'changes_profile' && operation === 'work.handoff';
  const made = attempt(call, write, isHandoff);
  if (!(made instanceof Withheld)) return made.result;
  throw new TelarError(
    'forbidden',
    `Only the owner can let this ${describeReasons(made.reasons)}. Nothing was changed.`,
    'Make that change by itself, with `telar node` or `telar link`, and it becomes a proposal.',
  );
}
