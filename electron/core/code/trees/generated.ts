import { attributeOf } from '#core/kernel/git/check-attr.ts';
import { namesIn } from '#shared/commands/options.ts';
import { anywhere } from './names.ts';
import { repositoryOf } from './tree.ts';

const lockFiles =
  namesIn(`*.lock *.lockb *.lockfile *-lock.json *-lock.yaml *.lock.json *.lock.hcl npm-shrinkwrap.json
  go.sum go.work.sum Package.resolved`);
const outputs =
  namesIn(`*.min.js *.min.css *.js.map *.css.map *.pb.go *.pb.cc *.pb.h *_pb2.py *_pb2_grpc.py *_pb.js *_pb.ts
  *.g.dart *.freezed.dart *.generated.* *.gen.* *.designer.cs zz_generated* __generated__/** .pnp.*`);

export const isLockFile = anywhere(lockFiles);
const hasGeneratedName = anywhere([...lockFiles, ...outputs]);

/** Those that a tool writes: by the attribute that forges read, or else by their names. Paths are from the top. */
export async function generatedAmong(top: string, paths: string[]): Promise<Set<string>> {
  const marked =
    repositoryOf(top) === undefined ? undefined : await attributeOf(top, 'linguist-generated', paths);
  return new Set(paths.filter((path) => marked?.get(path) ?? hasGeneratedName(path)));
}
