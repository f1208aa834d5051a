import { Occasion } from '#core/kernel/dispatch/occasion.ts';
import type { SnapshotReason } from '#shared/vocabulary.ts';

export const snapshotTaken = new Occasion<{ reason: SnapshotReason; project: string | null }>();
