// What each action does to a policy's state. It is pure.
import { UserError } from '../../../model/user-error.ts';
import { say } from '../../../model/wording.ts';
import { personOf } from '../../access/person-of.ts';
import type { ChangeKind, ChangeRequest, Stamp, Version } from './api.ts';
import type { SlotState } from './slot-state.ts';

const MAX_EARLIER = 100;

export interface Step {
  action: ChangeRequest['action'];
  stamp: Stamp;
  /** The text that is published, or rolled back to. */
  text: Version | undefined;
  note: string | null;
  failedCases: number;
  needsSecondPerson: boolean;
  /** A policy governs the place, its own or not. */
  isGoverned: boolean;
}

export interface Moved {
  state: SlotState;
  kind: ChangeKind;
  text?: Version;
  proposer?: string;
}

function refuse(en: string, zh: string): never {
  throw new UserError(say(en, zh), { status: 422 });
}

const versionOf = ({ id, version }: Version): Version => ({ id, version });

function putInForce(state: SlotState, given: Version, stamp: Stamp, isRollback: boolean): Moved {
  const { enforced, trial, earlier } = state;
  const text = versionOf(given);
  const backTo = isRollback ? earlier.findLastIndex(({ id }) => id === text.id) : -1;
  const kept = backTo >= 0 ? earlier.slice(0, backTo) : [...earlier, ...(enforced ? [versionOf(enforced)] : [])];
  return {
    state: {
      ...state,
      enforced: { ...text, ...stamp },
      trial: trial?.id === text.id ? null : trial,
      proposal: null,
      earlier: kept.slice(-MAX_EARLIER),
    },
    kind: isRollback ? 'rolled_back' : 'enforced',
    text,
  };
}

/** A rollback can loosen as much as a new text can, so it needs the second person too. */
function enforce(state: SlotState, step: Step): Moved | undefined {
  const { action, stamp, note, failedCases } = step;
  const isRollback = action === 'roll_back';
  const text =
    step.text ??
    state.earlier.at(-1) ??
    refuse('There is no earlier version to roll back to.', '没有可以回滚到的更早版本。');
  if (state.enforced?.id === text.id) return undefined;
  if (!step.needsSecondPerson) return putInForce(state, text, stamp, isRollback);
  if (state.proposal?.id === text.id) return undefined;
  const proposal = { ...versionOf(text), ...stamp, isRollback, failedCases, note };
  return { state: { ...state, proposal }, kind: 'proposed', text };
}

const proposalOf = ({ proposal }: SlotState): NonNullable<SlotState['proposal']> =>
  proposal ?? refuse('Nothing waits for a second person.', '没有等待第二人确认的内容。');

function confirm(state: SlotState, { stamp }: Step): Moved {
  const proposal = proposalOf(state);
  const { actor, byCommand, isRollback } = proposal;
  if (personOf(actor) === personOf(stamp.actor))
    throw new UserError(
      say('You proposed this, so another person must confirm it.', '这是你提交的，须由另一人确认。'),
      {
        status: 403,
      },
    );
  return { ...putInForce(state, proposal, { actor, byCommand, at: stamp.at }, isRollback), proposer: actor };
}

function startTrial(state: SlotState, { text, stamp, isGoverned }: Step): Moved | undefined {
  if (!text || state.trial?.id === text.id) return undefined;
  if (!isGoverned)
    refuse(
      'A trial runs beside the policy in force, and there is none. Enforce one first: with "mode: observe" it stops nothing.',
      '试运行需要与生效中的策略并行，而目前没有生效的策略。请先让一份策略生效；写上“mode: observe”则不会拦截任何调用。',
    );
  if (state.enforced?.id === text.id) refuse('This text is in force already.', '这份策略已经生效。');
  return { state: { ...state, trial: { ...text, ...stamp } }, kind: 'trial_started', text };
}

/** Undefined when things stand so already. Throws `UserError` for what cannot be done. */
export function nextState(state: SlotState, step: Step): Moved | undefined {
  switch (step.action) {
    case 'enforce':
    case 'roll_back':
      return enforce(state, step);
    case 'confirm':
      return confirm(state, step);
    case 'withdraw':
      return { state: { ...state, proposal: null }, kind: 'withdrawn', text: proposalOf(state) };
    case 'trial':
      return startTrial(state, step);
    case 'end_trial':
      return state.trial ? { state: { ...state, trial: null }, kind: 'trial_ended', text: state.trial } : undefined;
    case 'save_cases':
      return undefined;
  }
}
