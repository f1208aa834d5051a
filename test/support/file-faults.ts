import Database from 'better-sqlite3';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const handlePrototype = await fs.promises.open(import.meta.filename).then(async (handle) => {
  await handle.close();
  return Object.getPrototypeOf(handle);
});

/** Everything by which Node or SQLite reaches a file, found by looking, so that a call added later is among them. */
function ways() {
  const methodsOf = (holder) =>
    Object.entries(Object.getOwnPropertyDescriptors(holder)).flatMap(([name, { value }]) =>
      typeof value === 'function' && /^[a-z]/.test(name) && name !== 'constructor' ? name : [],
    );
  return [
    // existsSync cannot fail.
    ...methodsOf(fs).flatMap((name) => (name.endsWith('Sync') && name !== 'existsSync' ? [[fs, name]] : [])),
    ...methodsOf(fs.promises).map((name) => [fs.promises, name]),
    ...methodsOf(handlePrototype).flatMap((name) => (name === 'getAsyncId' ? [] : [[handlePrototype, name]])),
    ...['pragma', 'exec'].map((name) => [Database.prototype, name]),
  ];
}

/** Runs `act`, and calls `before` ahead of each file operation in it. If that throws, the operation fails so. */
export async function watchingFiles<Result>(before: (name: string) => void, act: () => Promise<Result>) {
  let isInside = false;
  const originals = ways().map(([holder, name]) => {
    const original = holder[name];
    const isAsync = holder === fs.promises || holder === handlePrototype;
    holder[name] = Object.assign(function (...args) {
      if (isInside) return original.apply(this, args);
      isInside = true;
      try {
        before(name);
        return original.apply(this, args);
      } catch (error) {
        if (isAsync) return Promise.reject(error);
        throw error;
      } finally {
        isInside = false;
      }
    }, original);
    return () => (holder[name] = original);
  });
  syncBuiltinESMExports();
  try {
    return await act();
  } finally {
    for (const putBack of originals) putBack();
    syncBuiltinESMExports();
  }
}
