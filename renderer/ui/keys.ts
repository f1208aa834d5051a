import { useEffect, useEffectEvent } from 'react';

/** Keys as `KeyboardEvent.key` names them, `mod+k` for Ctrl or Cmd, and `g q` for one after the other. */
export type KeyBindings = Record<string, (() => void) | undefined>;

export const modifierName = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

const leader = 'g';
export const textFields = 'textarea, select, input:not([type=checkbox], [type=radio])';
const overlays = '[role=dialog], [role=menu]';
/** Only these go on while they are held down. */
const movements = new Set(['j', 'k']);

const chords = new WeakMap<KeyboardEvent, string>();
let afterLeader = false;

function chordOf(event: KeyboardEvent): string | undefined {
  if (event.isComposing || document.querySelector(overlays)) return undefined;
  if (event.repeat && !movements.has(event.key)) return undefined;
  // AltGr, which some layouts need for a symbol, is reported as Ctrl with Alt.
  if ((event.ctrlKey && !event.altKey) || event.metaKey) return `mod+${event.key.toLowerCase()}`;
  if (event.target instanceof Element && event.target.matches(textFields)) return undefined;
  return afterLeader ? `${leader} ${event.key}` : event.key;
}

// Named once, before any binding sees it, so that the second key of `g q` is never also a `q`.
window.addEventListener(
  'keydown',
  (event) => {
    const chord = chordOf(event);
    afterLeader = chord === leader;
    if (chord !== undefined) chords.set(event, chord);
  },
  { capture: true },
);

/** Binds keys while the component is mounted. They rest during typing, and under a dialog or a menu. */
export function useKeys(bindings: KeyBindings): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const perform = bindings[chords.get(event) ?? ''];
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
