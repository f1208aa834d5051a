import { useSyncExternalStore } from 'react';

/** A value that lives outside React, because code that is no component reads or sets it. */
export interface Observable<Value> {
  get: () => Value;
  set: (value: Value) => void;
  subscribe: (listener: () => void) => () => void;
}

export function createObservable<Value>(initial: Value): Observable<Value> {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

/** A choice that the next window starts with. The first of `values` is the default. */
export function rememberedChoice<Value extends string>(
  name: string,
  values: readonly [Value, ...Value[]],
): Observable<Value> {
  const choice = createObservable(values.find((each) => each === localStorage.getItem(name)) ?? values[0]);
  choice.subscribe(() => localStorage.setItem(name, choice.get()));
  return choice;
}

export function useObservable<Value>(store: Observable<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}
