import { namesIn, type Names } from '../options.ts';
import { filePrograms } from './files.ts';
import { gitPrograms } from './git.ts';
import { writer, type Program } from './program.ts';
import { servicePrograms } from './services.ts';
import { textPrograms } from './text.ts';
import { toolchainPrograms } from './toolchains.ts';

export function lookUp<Entry>(table: Record<Names, Entry>, name: string): Entry | undefined {
  return Object.entries(table).findLast(([names]) => namesIn(names).includes(name))?.[1];
}

const families = [filePrograms, textPrograms, gitPrograms, toolchainPrograms, servicePrograms];
const programs = new Map(
  families
    .flatMap((family) => Object.entries(family))
    .flatMap(([names, program]) => namesIn(names).map((name) => [name, program] as const)),
);

/** It may do anything with its operands. A key that an option names is there to be used, and is not printed. */
const unlisted = writer({
  operands: ['handed'],
  loads: '--env-file --envfile',
  values: `--key --key-file --keyfile --private-key --ssl-key --ssl-keyfile --tls-key --kubeconfig --keystore --ks
    -key -inkey -signkey -CAkey -key-file -keystore -var-file`,
});

export function programNamed(name: string): Program {
  return programs.get(name.replace(/(?<=^python3|^pip3)\.\d+$/, '')) ?? unlisted;
}

export const isListed = (name: string): boolean => programNamed(name) !== unlisted;
