import { createContext, use, useEffect, useEffectEvent } from 'react';

/** Keys as `KeyboardEvent.key` names them, `mod+k` for Ctrl or Cmd, and `g q` for one after the other. */
export type KeyBindings = Record<string, (() => void) | undefined>;

export const modifierName = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

const leader = 'g';
export const textFields = 'textarea, select, input:not([type=checkbox], [type=radio])';
const overlays = '[role=dialog], [role=menu]';
/** Only these go on while they are held down. */
const movements = new Set(['j', 'k']);

/** How many dialogs deep a component is. Only the keys of the deepest are live. */
export const KeyDepth = createContext(0);

const presses = new WeakMap<KeyboardEvent, { chord: string; depth: number }>();
let afterLeader = false;

/** A field in a shadow tree, such as a diff's search, is not the event's target. */
export function isTyped(event: KeyboardEvent): boolean {
  const [origin] = event.composedPath();
  return origin instanceof Element && origin.matches(textFields);
}

function chordOf(event: KeyboardEvent): string | undefined {
  if (event.isComposing) return undefined;
  if (event.repeat && !movements.has(event.key)) return undefined;
  // AltGr, which some layouts need for a symbol, is reported as Ctrl with Alt.
  if ((event.ctrlKey && !event.altKey) || event.metaKey) return `mod+${event.key.toLowerCase()}`;
  if (isTyped(event)) return undefined;
  return afterLeader ? `${leader} ${event.key}` : event.key;
}

// Named once, before any binding sees it, so that the second key of `g q` is never also a `q`.
window.addEventListener(
  'keydown',
  (event) => {
    const chord = chordOf(event);
    const depth = document.querySelectorAll(overlays).length;
    afterLeader = chord === leader && depth === 0;
    if (chord !== undefined) presses.set(event, { chord, depth });
  },
  { capture: true },
);

/** Binds keys while the component is mounted. They rest during typing, and under a dialog or a menu. */
export function useKeys(bindings: KeyBindings): void {
  const depth = use(KeyDepth);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const press = presses.get(event);
    const perform = press?.depth === depth && bindings[press.chord];
    if (!perform || event.defaultPrevented) return;
    event.preventDefault();
    perform();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}
