import { profileAskedIn, sessionOf } from '#core/identity/sessions/sessions.ts';
import type { AnyHandler, Call, Handlers, ReadCall } from '#core/kernel/dispatch/call.ts';
import { expectNotPaused } from '#core/oversight/agents/autonomy.ts';
import { attempt, Withheld } from '#core/oversight/proposals/attempt.ts';
import { describeReasons } from '#core/oversight/proposals/present.ts';
import { propose } from '#core/oversight/proposals/proposals.ts';
import { presentNode } from '#core/queue/work/present.ts';
import type { Synchronous } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { contracts, type OperationName } from '#shared/operations/index.ts';
import type { Loosening, ProposalReceipt } from '#shared/operations/oversight/proposals.ts';
import { type LaunchRole } from '#shared/vocabulary.ts';
import { keepingLimits } from './keeping.ts';

type Write<Result = object> = (call: Call) => Result;

/**
 * Asking the guard, logging, letting go and a session's own bookkeeping. They go on during a pause, and are too
 * frequent to compare all limits around. What an agent does to cards in them is watched like any other write.
 */
const routine = new Set<OperationName>([
  'command.begin',
  'command.end',
  'command.renew',
  'context.get',
  'guard.check',
  'guard.done',
  'session.end',
  'session.prime',
  'session.request',
  'session.stopping',
  'usage.record',
  'usage.report',
  'work.log',
  'work.release',
]);

/** What else those may write who were launched only to read. */
const readersWrites: Partial<Record<LaunchRole, OperationName[]>> = {
  planner: ['session.listen', 'work.claim', 'work.plan', 'question.ask'],
  reviewer: ['session.listen', 'work.accept', 'work.reject'],
};

/** Stands around every writing handler, so that an operation added later is no way round a pause or a limit. */
export function gated<Group extends Partial<Handlers>>(handlers: Group): Group {
  const entries = Object.entries(handlers) as [OperationName, AnyHandler][];
  const watched = entries.map(([name, handler]) => [
    name,
    contracts.get(name)?.effect === 'write' ? gate(name, handler) : handler,
  ]);
  return Object.fromEntries(watched) as Group;
}

function gate(operation: OperationName, handler: AnyHandler): AnyHandler {
  const isRoutine = routine.has(operation);
  function admit(call: ReadCall, input: object): void {
    if (isRoutine || call.actor.kind !== 'agent') return;
    expectNotPaused(call, profileAskedIn(operation, input));
    const { role } = sessionOf(call);
    if (role && readersWrites[role]?.includes(operation) === false)
      throw new TelarError('outside_authority', say('launches.onlyReads'));
  }
  function guarded<Result>(call: Call, write: Write<Result>): Result {
    const watched = (): Result => writeOrRefuse(call, operation, write);
    return isRoutine ? watched() : keepingLimits(call, operation, watched);
  }

  if (typeof handler !== 'function') {
    return {
      async prepare(stage, input) {
        stage.read((call) => admit(call, input));
        const write = <Result>(step: Write<Synchronous<Result>>): Promise<Result> =>
          stage.write<Result>((call) => guarded(call, step));
        const finish = await handler.prepare({ ...stage, write }, input);
        return (call) => guarded(call, finish);
      },
    };
  }
  return (call, input) => {
    admit(call, input);
    const write: Write = (watched) => handler(watched, input);
    if (!contracts.get(operation)?.proposable) return guarded(call, write);
    const made = keepingLimits(call, operation, () => writeOrPropose(call, operation, input, write));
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
    say('oversight.onlyOwnerLoosens', { reasons: describeReasons(made.reasons) }),
    'Make that change by itself, with `telar node` or `telar link`, and it becomes a proposal.',
  );
}
