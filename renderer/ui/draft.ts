import { useMemo, useSyncExternalStore } from 'react';

const changes = new EventTarget();

function subscribe(listener: () => void): () => void {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}

/**
 * What the owner has typed or ticked on a screen and not yet sent. It is kept under its name until it is set to
 * `undefined` or the window ends, through other selections, other screens and a reload. Never for a PIN or a secret.
 */
export function useDraft<Value>(name: string, blank: Value): [Value, (value: Value | undefined) => void] {
  const key = `draft ${name}`;
  const stored = useSyncExternalStore(subscribe, () => sessionStorage.getItem(key));
  const kept = useMemo(() => (stored === null ? undefined : (JSON.parse(stored) as Value)), [stored]);

  function set(value: Value | undefined): void {
    if (value === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(value));
    changes.dispatchEvent(new Event('change'));
  }
  return [kept ?? blank, set];
}
