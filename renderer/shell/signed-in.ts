// All that the sign-in does not need. It loads while the PIN is typed.
export { NodeDialog } from '#renderer/nodes/node-card.tsx';
export { firstRunSteps, screens } from './registry.ts';
export { Workspace } from './workspace.tsx';
