#!/usr/bin/env node
import { PlainError, TelarError, toFailure } from '#shared/errors.ts';
import { version } from '#shared/version.ts';
import { commands, runOperation } from './commands.ts';
import { findOperation, nouns } from './manifest.ts';
import { exitCodeOf, print, printFailure } from './output/print.ts';

async function route(args: string[]): Promise<number> {
  if (Number.parseInt(process.versions.node) < 20) {
    const message = `Telar needs Node 22.12 or later, and this is Node ${process.versions.node}.`;
    throw new PlainError('internal', message, 'Install a newer one, for example with `nvm install 24`.');
  }
  const [first = 'help', ...rest] = args;
  if (first === '--version' || first === '-v') return print(version);
  const options = rest.includes('--') ? rest.slice(0, rest.indexOf('--')) : rest;
  const isHelp = (word: string): boolean => word === '--help' || word === '-h';
  if (first === 'help' || isHelp(first)) return help(rest);
  if (options.some(isHelp)) return help(args);

  const [verb = '', ...operationArgs] = rest;
  // The hook runs before every tool call, and has no time to look through the operations.
  if (first !== 'hook' && findOperation(`${first}.${verb}`))
    return runOperation(`${first}.${verb}`, operationArgs);
  const command = commands.get(first);
  if (command) return (await command.load()).run(rest);

  const { unknownCommand } = await import('./help.ts');
  if (verb === '' && nouns().includes(first)) return help(args);
  throw unknownCommand(first, verb);
}

async function help(topic: string[]): Promise<number> {
  const { helpOn } = await import('./help.ts');
  return print(helpOn(topic));
}

async function main(args: string[]): Promise<void> {
  try {
    process.exitCode = await route(args[0] === '--json' ? [...args.slice(1), '--json'] : args);
  } catch (thrown) {
    const failure = toFailure(thrown);
    if (!(thrown instanceof TelarError) && process.env.TELAR_DEBUG) console.error(thrown);
    printFailure(failure, args.includes('--json'));
    process.exitCode = exitCodeOf(failure);
  }
}

void main(process.argv.slice(2));
