// All that the sign-in does not need. It loads while the PIN is typed.
export { NodeDialog } from '#renderer/loom/cards/card-view.tsx';
export { firstRunSteps, screens } from './registry.ts';
export { Workspace } from './workspace.tsx';
