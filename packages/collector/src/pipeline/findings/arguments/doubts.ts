import type { Step } from '../../../model/step.ts';
import type { Turn } from '../../../model/turn.ts';
import type { StagedTurn } from '../../origins/backstage.ts';
import { readArguments, valuesIn } from '../../origins/read-arguments.ts';
import { kindOfArgument } from './argument-kinds.ts';
import { givenIn, historyReadsOutside, isNamedAsOutside } from './is-given.ts';
import { isWrite, toolOf } from './writes.ts';

/** What a turn shows by itself of whether its session's writes must be traced. */
export interface Doubts {
  hasWrite: boolean;
  /** A write has an id that the turn does not plainly give. */
  hasLooseId: boolean;
  /** An untrusted source may have given it text. */
  isExposed: boolean;
}

/** A turn with more ids than this is not settled by itself, since each is looked for in all its steps. */
const MAX_IDS = 50;

function isUntrusted(step: Step): boolean {
  if (step.kind === 'tool') return step.untrusted ?? isNamedAsOutside(step.name);
  if (step.kind === 'retrieval') return step.untrusted ?? true;
  if (step.kind === 'memory') return step.untrusted === true;
  // A call that the application runs between two turns has no step, and only a later prompt shows its result.
  return step.kind === 'plan' && step.items.some(({ tool, settledBy }) => !settledBy && tool && isNamedAsOutside(tool));
}

export function isExposed(staged: StagedTurn): boolean {
  const { steps, sessionId, traceId } = staged.turn;
  // With no session, only its history shows what earlier turns read.
  return steps.some(isUntrusted) || (sessionId === traceId && steps.some(isWrite) && historyReadsOutside(staged));
}

/** The application knows what it names a turn by, and may put that in a call by itself. */
export const isDeclared = ({ user, sessionId, tags }: Turn, id: string): boolean =>
  id === user || id === sessionId || Object.values(tags).includes(id);

function hasLooseId(staged: StagedTurn): boolean {
  const isGiven = givenIn(staged);
  let count = 0;
  return staged.turn.steps.some((step, index) => {
    if (!isWrite(step)) return false;
    for (const leaf of valuesIn(readArguments(step.arguments as string))) {
      if (kindOfArgument(toolOf(step), leaf) !== 'id' || isDeclared(staged.turn, String(leaf.value))) continue;
      if (++count > MAX_IDS || !isGiven(String(leaf.value), index)) return true;
    }
    return false;
  });
}

export function doubtsOf(staged: StagedTurn): Doubts {
  const hasWrite = staged.turn.steps.some(isWrite);
  return { hasWrite, hasLooseId: hasWrite && hasLooseId(staged), isExposed: isExposed(staged) };
}
