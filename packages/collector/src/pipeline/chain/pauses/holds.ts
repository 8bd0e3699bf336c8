// A framework that holds a call may leave no record of it, or of its release. Both then follow from what ran.

import { callsLeftIn, GRAPH_OUTPUT_KEYS, graphThreadOf } from '../../dialects/control-flow/lang-graph.ts';
import { HELD, holdsOf, isPydanticAi } from '../../dialects/control-flow/left-open.ts';
import { answerText } from '../../dialects/messages/chat-message.ts';
import type { SpanNode } from '../nodes/span-node.ts';
import { isAgentsCall } from '../nodes/span-node.ts';
import type { Attempt } from '../tools/attempt.ts';
import { callIdOf } from '../tools/attempt.ts';
import { addPendingApproval, inferVerdict } from '../tools/infer-approvals.ts';
import { carriedCalls } from '../tools/infer-tools.ts';
import { graphAround } from './resumed-graphs.ts';

const isUntouched = ({ request, tool, handoff, pause, verdicts, approvals }: Attempt): boolean =>
  request !== null &&
  !tool &&
  !handoff &&
  !pause &&
  approvals.length === 0 &&
  verdicts.every(({ outcome }) => outcome === 'allow');

function keep(attempt: Attempt, callId: string | null): void {
  attempt.waitKeys ??= [];
  if (callId !== null) attempt.waitKeys.push(HELD + callId);
}

/** The calls with which a run ended well, or that Pydantic AI holds whether or not the run goes on. */
function inferSilentHolds(untouched: readonly Attempt[], last: SpanNode | undefined): void {
  for (const [model, round] of Map.groupBy(untouched, ({ first }) => first)) {
    const run = model.owner;
    if (run?.reading.role !== 'agent' || run.running || run.error !== null) continue;
    if (model !== last && !isPydanticAi(model.span)) continue;
    const holdOf = holdsOf(model.span);
    for (const attempt of round) {
      const hold = holdOf(attempt.name);
      if (hold === 'approval') inferVerdict(attempt, 'escalate', null);
      else if (hold) attempt.open = hold;
      if (hold) keep(attempt, callIdOf(attempt));
    }
  }
}

/** The calls before which a graph stopped at a breakpoint. */
function inferBreakpoint(untouched: readonly Attempt[], last: SpanNode | undefined): void {
  const round = untouched.filter(({ first, waitKeys }) => first === last && !waitKeys);
  const graph = round[0] && graphAround(round[0].first);
  if (!graph || graph.error !== null) return;
  const { attributes } = graph.span;
  if (graphThreadOf(attributes) === null) return;
  const left = new Set(GRAPH_OUTPUT_KEYS.flatMap((key) => callsLeftIn(attributes[key])).map(({ callId }) => callId));
  for (const attempt of round.filter((one) => left.has(callIdOf(one)))) {
    attempt.open = 'deferral';
    keep(attempt, callIdOf(attempt));
  }
}

/** A run may be resumed within its trace. Then the call has run, or the model has been told why not. */
function settleInTurn(attempt: Attempt, next: SpanNode | undefined): void {
  if (attempt.approvals.length > 0) return;
  const answered = attempt.tool ?? (next && carriedCalls(next).results.has(callIdOf(attempt)));
  if (!answered) return;
  delete attempt.open;
  const approval = addPendingApproval(attempt);
  if (approval) approval.outcome = attempt.tool ? 'approved' : 'rejected';
}

/** Marks the calls that a framework holds, with the keys by which a later turn releases them. */
export function inferHolds(ordered: readonly SpanNode[], attempts: readonly Attempt[]): void {
  if (attempts.every(({ tool, pause, waitKeys }) => tool && !pause && !waitKeys)) return;
  const models = ordered.filter(isAgentsCall);
  const last = models.at(-1);
  const questions = attempts.filter(({ waitKeys, verdicts }) => waitKeys && verdicts.length > 0);
  for (const attempt of attempts) {
    const isDeferred = attempt.pause?.signal?.kind === 'deferral';
    if (isDeferred) attempt.open = 'deferral';
    if (isDeferred || (attempt.waitKeys && attempt.verdicts.length > 0)) keep(attempt, callIdOf(attempt));
  }
  const untouched = attempts.filter(isUntouched);
  inferSilentHolds(untouched, last);

  // An interrupt stops the whole graph, so the other calls that were asked for wait with it.
  const [question] = questions.filter(({ approvals }) => approvals.length === 0);
  for (const attempt of question ? untouched.filter(({ first }) => first === last) : []) {
    keep(attempt, null);
    if (question?.name === null) keep(question, callIdOf(attempt));
  }
  if (attempts.every(({ verdicts }) => verdicts.every(({ outcome }) => outcome === 'allow')))
    inferBreakpoint(untouched, last);

  const following = new Map(models.map((model, index) => [model, models[index + 1]]));
  for (const attempt of attempts) if (attempt.waitKeys) settleInTurn(attempt, following.get(attempt.first));
}

/** A run that stops at held calls returns its state, and one that is resumed and says nothing new returns its old words. */
export function leavesNoAnswer(attempts: readonly Attempt[], ordered: readonly SpanNode[]): boolean {
  if (!attempts.some(({ waitKeys }) => waitKeys)) return false;
  const last = ordered.findLast(isAgentsCall);
  if (last) return attempts.some(({ first, waitKeys, tool }) => first === last && waitKeys && !tool);
  const graph = ordered.find(({ step, waitKeys }) => step?.kind === 'approval' && waitKeys)?.parent;
  const resumedAt = ordered.find(({ parent, step }) => parent === graph && step?.kind === 'other');
  return Boolean(graph && resumedAt && answerText(graph.output) === answerText(resumedAt.input));
}
