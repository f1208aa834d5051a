import { readFileSync, writeSync, appendFileSync, existsSync } from 'node:fs';
import { messageOf, TelarError } from '#shared/errors.ts';
import { agentHosts, hostNamed, type Printed, hookScopes, launchVariables } from '#shared/hosts.ts';
import { second } from '#shared/time.ts';
import { currentFolder } from '../client/identity.ts';
import { askShortcut } from './shortcut.ts';

/** Hosts are set to wait 30 seconds, and then run the tool. */
const deadline = 20 * second;

/** Hosts run the tool when a hook crashes or times out, so each way of failing here ends in a refusal. */
export async function run([name, flag]: string[]): Promise<number> {
  process.on('uncaughtException', (error) => finish(refusalFor(error)));
  const timer = setTimeout(() => finish(refusalFor(new Error('it got no answer in time'))), deadline);
  try {
    const host = hostNamed(name);
    if (host === undefined) throw new Error(`it must be run as \`telar hook ${agentHosts.join('|')}\``);
    const scope = hookScopes.find((each) => flag === `--${each}`) ?? 'project';
    const hook = { host, scope, cwd: currentFolder() };
    const event = parseEvent(readFileSync(0, 'utf8'));
    tally(event);
    const printed = await askShortcut(hook, event);
    if (printed !== undefined) return finish(printed);
    const { answerInFull } = await import('./in-full.ts');
    return finish(await answerInFull(hook, event, () => clearTimeout(timer)));
  } catch (error) {
    return finish(refusalFor(error));
  }
}

/** Kept in a file, because a read may pass while there is no core to count it. */
function tally(event: unknown): void {
  const file = process.env[launchVariables.tally];
  const { hook_event_name: name = '' } = Object(event) as { hook_event_name?: string };
  // A process may outlive the launch whose file that was.
  if (file && /^(PreToolUse|BeforeTool)$/.test(name) && existsSync(file)) appendFileSync(file, '.');
}

function parseEvent(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    throw new Error('its event is not JSON');
  }
}

function refusalFor(error: unknown): Printed {
  const refusal = (stderr: string): Printed => ({ code: 2, stdout: '', stderr });
  if (!(error instanceof TelarError))
    return refusal(`Telar's hook refuses, because ${messageOf(error)}.\nRun: telar doctor`);
  const hint =
    error.code === 'too_large'
      ? 'Write it to a file in parts, and run that.'
      : `Run: ${error.hint ?? 'telar doctor'}`;
  return refusal(`Telar refuses (${error.code}): ${error.message}\n${hint}`);
}

function finish({ code, stdout, stderr }: Printed): never {
  try {
    writeSync(1, stdout);
    if (stderr !== '') writeSync(2, `${stderr}\n`);
  } finally {
    process.exit(code);
  }
}
