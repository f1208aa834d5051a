import { createContext, use } from 'react';
import type { Address } from './address.ts';

export interface Navigation {
  screen: string;
  /** The id of what is selected on that screen. */
  item: string | undefined;
  /** A step that Back undoes. Within one screen, its filters stay. */
  go: (screen: string, item?: string, choices?: Address) => void;
  /** Moves the selection, and leaves no step for Back. */
  select: (item: string | undefined) => void;
  /** Shows a node, a batch or a question, on whichever screen it belongs to. */
  open: (id: string) => void;
}

export const NavigationContext = createContext<Navigation | undefined>(undefined);

export function useNavigation(): Navigation {
  const navigation = use(NavigationContext);
  if (!navigation) throw new Error('useNavigation needs a NavigationProvider above it.');
  return navigation;
}
