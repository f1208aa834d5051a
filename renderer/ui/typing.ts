import { useEffect, useState, type SyntheticEvent } from 'react';
import { isInBrowser } from '#renderer/transport/transport.ts';

/** A PIN is quick to give again, and so is a choice from a list. */
const worthKeeping = 'textarea, input:not([type=password], [type=search])';

interface Typing {
  /** For the element around the fields. */
  onInput: (event: SyntheticEvent) => void;
  /** Whether a field that the owner typed in or ticked is still there, with something in it. */
  hasUnsent: () => boolean;
}

/** Watches the fields themselves, so that no form has to say what it holds. */
export function useTyping(): Typing {
  const [typing] = useState((): Typing => {
    const touched = new Set<HTMLInputElement>();
    return {
      onInput({ target }) {
        if (target instanceof Element && target.matches(worthKeeping))
          touched.add(target as HTMLInputElement);
      },
      hasUnsent: () => [...touched].some(({ isConnected, value }) => isConnected && value.trim() !== ''),
    };
  });

  useEffect(() => {
    // Closing the app's window only hides it, and there this would keep the app from quitting.
    const askFirst = (event: Event): void => {
      if (isInBrowser && typing.hasUnsent()) event.preventDefault();
    };
    window.addEventListener('beforeunload', askFirst);
    return () => window.removeEventListener('beforeunload', askFirst);
  }, [typing]);
  return typing;
}
