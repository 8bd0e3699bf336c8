import { WITHHELD } from '../../model/marker.ts';
import type { Reach } from '../../model/reach.ts';
import type { TraceRecord } from '../../model/records.ts';
import type { Step, TextStep } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import { findInTurn } from '../findings/find-in-turn.ts';
import type { StagedTurn } from '../origins/backstage.ts';
import { closingOf, markArrivals } from './conflicts/arrivals.ts';
import { listConflicts } from './conflicts/conflicts.ts';
import { setAsideRivals } from './conflicts/rival-decisions.ts';
import { dropBookkeeping } from './counting/bookkeeping.ts';
import { countOnce } from './counting/count-once.ts';
import { foldEmbeddings, foldRetrievals } from './counting/fold-retrievals.ts';
import type { ResponseKey } from './counting/response-keys.ts';
import { giveWay, type Keeper, keysOfCall, lostCalls, markCountedElsewhere } from './gateway/counted-elsewhere.ts';
import { mergeModelCalls, mergeToolCalls } from './gateway/merge-calls.ts';
import { weaveGateway } from './gateway/weave-gateway.ts';
import { wovenIdentity } from './gateway/woven-identity.ts';
import { settleGuardrails } from './guardrails/settle-guardrails.ts';
import { buildTree } from './nodes/build-tree.ts';
import { roundMs, toIso } from './nodes/clock.ts';
import { readNodes } from './nodes/read-nodes.ts';
import { isGateways, type SpanNode } from './nodes/span-node.ts';
import { inTimeOrder } from './nodes/time-order.ts';
import { isBeyondModels, makesNoTurn } from './outside-turns.ts';
import { ownerOf } from './owner.ts';
import { findForbiddenRuns, noteBareRuns, watchRuns } from './pauses/forbidden-runs.ts';
import { inferHolds, leavesNoAnswer } from './pauses/holds.ts';
import { impliedAnswers } from './pauses/implied-answers.ts';
import { applyInboxDecisions } from './pauses/inbox-decisions.ts';
import { applyLaterDecisions, findWaits, keyByTool, type LaterDecision, type Wait } from './pauses/later-decisions.ts';
import { awaitLaterRuns, reportRuns } from './pauses/later-runs.ts';
import { measureWaits } from './pauses/measure-waits.ts';
import { readControlFlow } from './pauses/read-control-flow.ts';
import { openUnmarkedHolds, settleUnmarkedHolds } from './pauses/unmarked-holds.ts';
import { NodeBackstage } from './steps/node-backstage.ts';
import { isPlanning, summarisePlanning } from './steps/planning.ts';
import { budgetOf, totalsOf } from './steps/read-root.ts';
import { type StepOptions, toStep } from './steps/to-step.ts';
import { inferApprovals } from './tools/infer-approvals.ts';
import { inferResumedTools, inferTools } from './tools/infer-tools.ts';
import { linkAttempt, linkMemories, linkPauses } from './tools/link-steps.ts';
import { settlePlans } from './tools/plans.ts';
import { addProviderTools } from './tools/provider-tools.ts';
import { settleStakes } from './tools/settle-stakes.ts';
import { findAttempts } from './tools/tool-attempts.ts';
import { errorOf, hasMissingSpans, statusOf, warningsOf } from './turn-status.ts';
import { findAnswer, findInput, findRuns } from './turn-text.ts';

export interface ProjectionOptions extends StepOptions {
  /** Keys of the model calls that a better-ranked trace holds. They are left out of a trace of model calls only. */
  countedElsewhere?: ReadonlySet<string> | undefined;
  /** The agent's own turn, where it counts a gateway's calls. */
  keeper?: Keeper | undefined;
  /** Answers that later turns hold to the calls that this one left waiting. */
  laterDecisions?: readonly LaterDecision[] | undefined;
}

export interface Projection extends StagedTurn {
  /** The keys by which another trace may know its model calls. */
  responses: ResponseKey[];
  /**
   * Who keeps a call that two traces report, lowest first. 0: the trace has agent steps beyond model calls.
   * 1: model calls only, with content or a session. 2: model calls with neither. A gateway's calls have a rank of their own.
   */
  rank: number;
  /** The calls that it leaves waiting for a person, and the decisions on other turns' calls that it holds. */
  waits: Wait[];
  service: string | null;
  /** Of a limited token that wrote some of it. */
  limit?: Reach;
}

function extentOf(nodes: readonly SpanNode[]): { startMs: number; endMs: number } {
  let startMs = Number.POSITIVE_INFINITY;
  let endMs = 0;
  for (const node of nodes) {
    startMs = Math.min(startMs, node.startMs);
    endMs = Math.max(endMs, node.endMs);
  }
  return { startMs, endMs };
}

const isOwn = (step: Step | null, kind: TextStep['kind']): step is TextStep => step?.kind === kind && !step.subAgent;

/**
 * The turn that a trace's spans and logs describe, or null when they hold no step of an agent. It depends on nothing
 * but its arguments, takes time in proportion to the trace, and accepts any attributes.
 */
export function projectTrace(record: TraceRecord, options: ProjectionOptions): Projection | null {
  const { nodes: woven, absorbed, tools: relayedTools } = weaveGateway(readControlFlow(readNodes(record)));
  const { nodes, agent } = buildTree(woven);
  const hasOwnRun = nodes.some((node) => isBeyondModels(node) && !isGateways(node));
  const beyondModels = hasOwnRun || absorbed.length > 0 || nodes.some(isBeyondModels);
  foldEmbeddings(nodes);
  const models = countOnce(nodes, beyondModels ? undefined : options.countedElsewhere);
  if (!beyondModels && models.every(makesNoTurn)) return null;

  mergeModelCalls(models, [nodes, relayedTools]);
  const lost = lostCalls(models, hasOwnRun, options.countedElsewhere);
  foldRetrievals(nodes);
  addProviderTools(nodes, models.length > 0);
  settleGuardrails(nodes, lost.size > 0 ? models.filter(({ id }) => !lost.has(id)) : models);
  dropBookkeeping(nodes);
  const closing = closingOf(nodes);
  const rivals = setAsideRivals(nodes, closing);
  for (const node of nodes) node.step = toStep(node, options);
  const ordered = inTimeOrder(nodes);
  const runs = findRuns(nodes);
  const { startMs, endMs } = extentOf(nodes);
  const { session, service, user, labels, tags, lostTags } = wovenIdentity(nodes, absorbed);

  const attempts = findAttempts(ordered);
  const resumed = inferApprovals(nodes, attempts, startMs);
  inferHolds(ordered, attempts);
  const unsure = openUnmarkedHolds(attempts);
  inferTools(ordered, attempts, options.prices);
  mergeToolCalls(attempts, relayedTools, options);
  const addedLate = markArrivals(nodes, attempts, closing);
  if (session !== null) keyByTool(attempts);
  const waits = [...findWaits(attempts, resumed, closing, session !== null), ...impliedAnswers(ordered, attempts)];
  const resumes = waits.some(({ outcome }) => outcome !== null);
  const { laterDecisions = [] } = options;
  const awaited = awaitLaterRuns(attempts, laterDecisions);
  const watched = session === null ? [] : watchRuns(attempts, ordered);
  const overruled = applyLaterDecisions(attempts, laterDecisions, closing);
  noteBareRuns(attempts, laterDecisions);
  const { conflicts: disowned, givenUp } = applyInboxDecisions(attempts, record.logs);
  const forbiddenRuns = findForbiddenRuns(attempts);
  settleUnmarkedHolds(unsure, options);
  for (const attempt of attempts) linkAttempt(attempt);
  linkPauses(attempts);
  settleStakes(ordered, attempts);
  const planned = ordered.some(isPlanning);
  if (planned) summarisePlanning(ordered);
  // A plan that lists nothing leaves it to the model's requests to show the steps.
  settlePlans(planned ? ordered.filter((node) => !isPlanning(node)) : ordered, attempts, agent, beyondModels);

  const steps: Step[] = [...resumed, ...inferResumedTools(resumed, ordered, options.prices)];
  let input: TextStep | null = null;
  let answer: TextStep | null = null;
  for (const { step, followers } of ordered) {
    if (step) steps.push(step);
    if (followers) for (const follower of followers) steps.push(follower);
    if (isOwn(step, 'input')) input ??= step;
    else if (isOwn(step, 'answer')) answer = step;
  }
  if (!input) {
    input = findInput(runs, ordered, startMs, absorbed[0]?.input);
    if (input) steps.unshift(input);
  }
  if (!answer && !leavesNoAnswer(attempts, ordered)) {
    answer = findAnswer(runs, ordered);
    if (answer) steps.push(answer);
  }
  linkMemories(steps);
  measureWaits(steps);
  if (lost.size > 0) markCountedElsewhere(steps, lost);

  const hasGaps = hasMissingSpans(nodes, answer !== null);
  // Most agents send a span only when it ends, and meanwhile the gateway knows that their run goes on.
  const running =
    nodes.some((node) => node.running && node.parent === null) ||
    (hasGaps && absorbed.some(({ root }) => root.running));
  const missingSpans = !running && hasGaps;
  const error = errorOf(nodes, runs, ordered, answer !== null);
  const hasContent = Boolean(input?.text || answer?.text) || attempts.some(({ request }) => request);
  const withheld = input?.text === WITHHELD || answer?.text === WITHHELD;

  const turn: Turn = {
    traceId: record.traceId,
    sessionId: session ?? record.traceId,
    startedAt: toIso(startMs),
    durationMs: roundMs(endMs - startMs),
    spanCount: record.spans.reduce((count, { disputed }) => count + (disputed ? 0 : 1), 0),
    ...labels,
    ...ownerOf(nodes, agent, { service, labels }),
    user,
    tags,
    status: statusOf({ attempts, running, error, missingSpans }),
    error,
    input: input?.text || null,
    answer: answer?.text || null,
    ...totalsOf(steps),
    budget: budgetOf([runs[0]?.[0], absorbed[0]?.root]),
    warnings: warningsOf(nodes, {
      missing_spans: missingSpans,
      no_content: !hasContent || withheld,
      lost_tags: lostTags,
    }),
    findings: [],
    steps,
  };
  const conflicts = listConflicts(record, nodes, rivals, disowned.concat(overruled));
  if (conflicts.length > 0) turn.conflicts = conflicts;
  const backstage = new NodeBackstage(ordered);
  const isRelayed = runs[0] !== undefined && isGateways(runs[0][0]);
  turn.findings = findInTurn(turn, { addedLate, forbiddenRuns, givenUp, isRelayed });
  if (options.keeper && !hasOwnRun && !giveWay(turn, options.keeper)) return null;
  return {
    turn,
    backstage,
    waits: waits.concat(awaited, watched, resumes ? reportRuns(steps) : []),
    service,
    limit: record.spans.find(({ origin }) => origin.limit)?.origin.limit,
    responses: models.flatMap((node) => keysOfCall(node, hasOwnRun, !beyondModels)),
    rank: beyondModels ? 0 : hasContent || session !== null ? 1 : 2,
  };
}
