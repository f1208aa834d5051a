// An approval is for a whole command. Both the one that was approved and the one that is asked about are brought to an
// outline, and this file says, from those alone, whether one is the other.

export interface BoundStep {
  /** Stands for the parsed command, its folder and the content of its scripts. */
  key: string;
  secrets: string[];
  /** Stands for what it goes on to run. Format 1 did not record that. */
  reaches?: string;
}

/** A pipeline: steps that run together. */
export interface Part {
  /** How it follows the part before. */
  joint: string;
  steps: BoundStep[];
}

export type Outline = Part[];

/** Brackets, and what follows a bare `cd`, decide nothing before the first part. */
const conditionOf = (joint: string): string =>
  joint
    .split(' ')
    .filter((word) => !/^(\(|&&|;)$/.test(word))
    .join(' ');

/** One pipeline that runs unconditionally. It may stand anywhere in a longer line. */
export function isSimple([first, ...rest]: Outline): boolean {
  return rest.length === 0 && conditionOf(first?.joint ?? '') === '';
}

/**
 * Whether `asked` holds all of `approved`, beginning at its part `start`. A command with conditions has to open the
 * line, for whatever stood before it could skip one of its parts and run the rest. More may be piped after it.
 */
export function standsAt(approved: Outline, asked: Outline, start: number): boolean {
  if (approved.length === 0 || (start > 0 && !isSimple(approved))) return false;
  return approved.every(({ joint, steps }, position) => {
    const part = asked[start + position];
    if (part === undefined) return false;
    const isJoinedAlike =
      position === 0
        ? isSimple(approved) || conditionOf(joint) === conditionOf(part.joint)
        : joint === part.joint;
    const isWhole = position === approved.length - 1 || steps.length === part.steps.length;
    return isJoinedAlike && isWhole && steps.every((step, index) => isSameStep(step, part.steps[index]));
  });
}

function isSameStep({ key, secrets, reaches }: BoundStep, asked: BoundStep | undefined): boolean {
  return (
    key === asked?.key &&
    secrets.join() === asked.secrets.join() &&
    (reaches ?? asked.reaches) === asked.reaches
  );
}

export function hasKey(outline: Outline, key: string): boolean {
  return outline.some(({ steps }) => steps.some((step) => step.key === key));
}
