import { textFields } from './keys.ts';

/** Whether the repeat of a held key would act again, or type into a field that its first press opened. */
function isEcho({ key, target, ctrlKey, metaKey }: KeyboardEvent, firstTarget: EventTarget | null): boolean {
  if (key === 'Escape') return true;
  if (key === 'Enter')
    return ctrlKey || metaKey || target !== firstTarget || !(target instanceof HTMLTextAreaElement);
  return (
    key.length === 1 && target !== firstTarget && target instanceof Element && target.matches(textFields)
  );
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * By the time that the second half of a double click or the repeat of a key arrives, the first has often put another
 * item in its way. Neither reaches any control, so no screen has to defend itself.
 */
export function keepPressesSingle(): void {
  // On the document, where React Aria still sees the click: if it saw none, it would make one up.
  document.addEventListener('click', (event) => event.detail > 1 && swallow(event), { capture: true });

  let firstTarget: EventTarget | null = null;
  window.addEventListener(
    'keydown',
    (event) => {
      if (!event.repeat) firstTarget = event.target;
      else if (isEcho(event, firstTarget)) swallow(event);
    },
    { capture: true },
  );
}
