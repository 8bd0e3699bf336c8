import type { Outcome } from '@navlog/sdk/conventions';
import { previewOf } from '../../../model/preview.ts';
import type { Turn } from '../../../model/turn.ts';
import type { Change } from '../api.ts';
import type { TurnCheck } from '../traffic/recorded-checks.ts';
import { type Judgement, outcomesOf } from './judge-both.ts';
import { addChange, type Tally } from './tally.ts';
import type { Trial } from './trial.ts';

const PREVIEW_CHARS = 200;
const KINDS = { deny: 'blocked', escalate: 'escalated', allow: 'allowed', undetermined: 'undetermined' } as const;

/** `before` is the baseline's judgement. Without one, the record stands in its place. */
interface Judged {
  before?: Judgement | undefined;
  after: Judgement;
}

type Whose = Pick<Turn, 'sessionId' | 'traceId'>;

function changeOf(turn: Whose, { step, facts }: TurnCheck, before: Change['before'], decision: Judgement): Change {
  const subject = facts.stage === 'tool' && 'arguments' in step ? step.arguments : facts.context.text;
  const example = {
    sessionId: turn.sessionId,
    traceId: turn.traceId,
    stepId: step.id,
    at: step.startedAt,
    preview: subject ? previewOf(subject, PREVIEW_CHARS) : null,
    reason: previewOf(decision.reason, PREVIEW_CHARS),
  };
  return {
    kind: KINDS[decision.outcome],
    stage: facts.stage,
    tool: facts.tool === undefined ? null : previewOf(facts.tool, PREVIEW_CHARS),
    before,
    rule: decision.rule,
    fault: decision.category === 'policy-error',
    count: 1,
    examples: [example],
  };
}

const mayGive = (judgement: Judgement, outcome: Outcome): boolean => outcomesOf(judgement).includes(outcome);

/** The judgement that explains what the edit does to a check. Undefined where it does nothing. */
function effectOfEdit(before: Judgement, after: Judgement): Judgement | undefined {
  if (after.outcome === 'undetermined') return before === after ? undefined : after;
  if (before.outcome === after.outcome) return undefined;
  // An outcome that the baseline may also have given is not known to be new.
  return mayGive(before, after.outcome) ? before : after;
}

function countCall({ autonomous }: Tally, recorded: Outcome, { before, after }: Judged): void {
  if ((before?.outcome ?? recorded) === 'allow') autonomous.before++;
  if (before ? mayGive(before, 'allow') : recorded === 'allow') autonomous.beforeAtMost++;
  if (after.outcome === 'allow') autonomous.after++;
  if (mayGive(after, 'allow')) autonomous.afterAtMost++;
}

/** Counts one check: as a change that the edit makes, as one that the baseline would make too, or as neither. */
export function compareCheck(tally: Tally, turn: Whose, check: TurnCheck, judged: Judged, trial: Trial): void {
  const { before, after } = judged;
  const recorded = check.verdict?.outcome ?? 'allow';
  const asRecorded = check.verdict?.outcome ?? 'unchecked';
  tally.checks++;
  if (check.facts.stage === 'tool') {
    tally.calls++;
    if (!check.verdict) tally.uncheckedCalls++;
    countCall(tally, recorded, judged);
  }
  const effect = before && effectOfEdit(before, after);
  if (!effect && after.outcome === recorded) return;
  const change = effect ? changeOf(turn, check, before.outcome, effect) : changeOf(turn, check, asRecorded, after);
  const isDrift = before && !effect;
  addChange(isDrift ? tally.drift : tally.edit, change, trial.examples);
  if (!isDrift && (trial.sessionId !== undefined || trial.calls.length > 0))
    tally.sessions[change.kind].add(turn.sessionId);
}
