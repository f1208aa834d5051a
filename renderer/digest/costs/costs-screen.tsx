import { Coins } from 'lucide-react';
import { onDemand } from '#renderer/ui/on-demand.tsx';
import type { Screen } from '#renderer/ui/screen.ts';

export const costsScreen: Screen = {
  id: 'costs',
  title: 'costs.title',
  icon: Coins,
  key: 'm',
  under: 'today',
  View: onDemand('costs', async () => (await import('./costs.tsx')).CostsView),
};
