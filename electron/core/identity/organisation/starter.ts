import { join } from 'node:path';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import type { Organisation } from '#shared/organisation.ts';

const testCommands = {
  'package.json': 'npm test',
  'Cargo.toml': 'cargo test',
  'go.mod': 'go test ./...',
  'pyproject.toml': 'pytest',
  Makefile: 'make test',
};

const usualLayers = {
  product: ['README.md'],
  architecture: ['ARCHITECTURE.md', 'docs/architecture.md', 'docs/adr'],
  contributing: ['CONTRIBUTING.md'],
};

export function starterFor(folder: string): Organisation {
  const exists = (path: string): boolean => kindOf(join(folder, path)) !== undefined;
  const layers = Object.entries(usualLayers).map(([id, paths]) => ({ id, paths: paths.filter(exists) }));
  const tests = Object.entries(testCommands).find(([file]) => exists(file))?.[1];
  return {
    knowledge: { layers: layers.filter(({ paths }) => paths.length > 0) },
    profiles: {
      engineer: {
        authority: ['Implement within the brief and its criteria'],
        exclusions: ['Widen the scope', 'Break a public interface'],
        handoff: ['When the brief cannot be met without a change of design'],
        acceptance: ['tests'],
      },
      reviewer: {
        authority: ['Accept or reject work against its criteria'],
        exclusions: ['Mend what it reviews'],
        paths: [],
      },
    },
    commands: tests === undefined ? undefined : { tests },
    policy: { requireIndependentAcceptance: false },
  };
}
