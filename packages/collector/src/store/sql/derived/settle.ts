import type { Finding, Turn } from '../../../model/turn.ts';
import { isOfArgument } from '../../../pipeline/findings/arguments/session-findings.ts';
import { agentOf, type CostSample, judgeCosts } from '../../across/costs.ts';
import { reportsOf } from '../../across/responses.ts';
import type { Database, Queries } from '../../database/database.ts';
import { readCostSamples } from './cost-samples.ts';
import type { Deriver, KeyedDraft } from './draft.ts';
import { readFirstCalls, recordGatewayDays } from './gateway-days.ts';
import { recordMentions } from './mentions.ts';
import type { Checks } from './owed.ts';
import { projectStored, type TraceContext } from './project-stored.ts';
import { type RemovedSummary, removeLookups } from './remove-derived.ts';
import { recordResponses } from './responses.ts';
import { recordWaits } from './waits.ts';

export interface Settled extends KeyedDraft {
  turn: Turn | null;
  context: TraceContext;
}

export const revisitedKeys = (drafts: KeyedDraft[]): number[] =>
  drafts.filter(({ revision }) => revision > 1).map(({ key }) => key);

const isOver = (status: string | undefined): boolean => status === 'completed' || status === 'failed';

/** These stand until the turn's session has been traced again. */
function tracedBefore({ sessionId }: Turn, previous: RemovedSummary | undefined): Finding[] {
  if (!previous?.context || previous.sessionId !== sessionId) return [];
  return (JSON.parse(previous.context) as TraceContext).findings.filter(isOfArgument);
}

/** Adds what only other traces can show: calls counted elsewhere, decisions made later, and the findings that compare. */
export async function settle(
  db: Database,
  trx: Queries,
  drafts: KeyedDraft[],
  previous: Map<number, RemovedSummary>,
  { prices, resampled, traced }: Deriver,
): Promise<{ settled: Settled[]; checks: Checks; costs: CostSample[] }> {
  const projections = drafts.flatMap(({ key, content }) => (content ? { key, ...content.projection } : []));
  const reports = projections.flatMap(reportsOf);
  const firstCalls = await readFirstCalls(trx, reports);
  const known = await removeLookups(db, trx, revisitedKeys(drafts));
  const { wanted, check: gatewayDays } = await recordGatewayDays(trx, reports, firstCalls);
  const { countedElsewhere, keepers, check: responses } = await recordResponses(trx, projections, wanted);
  const { laterDecisions, check: waits } = await recordWaits(trx, projections, known.waits);
  const settled = drafts.map((draft): Settled => {
    const context = {
      countedElsewhere: countedElsewhere.get(draft.key) ?? [],
      keeper: keepers.get(draft.key),
      laterDecisions: laterDecisions.get(draft.key) ?? [],
      findings: [],
      ...(draft.content?.doubts.hasLooseId && { hasLooseId: true as const }),
    };
    const isChanged = countedElsewhere.has(draft.key) || laterDecisions.has(draft.key);
    const projection = isChanged ? projectStored(draft.record, context, { prices }) : draft.content?.projection;
    return { ...draft, context, turn: projection?.turn ?? null };
  });

  const turns = settled.flatMap(({ key, turn, content }) => {
    if (!turn || !content) return [];
    const isNew = isOver(turn.status) && (resampled !== undefined || !isOver(previous.get(key)?.facts?.status));
    return { key, turn, isNew, mentions: content.mentions };
  });
  const agents = turns.map(({ turn }) => agentOf(turn));
  const costs = judgeCosts(turns, resampled?.all ?? (await readCostSamples(trx, agents)));
  for (const sample of costs.added) resampled?.add(sample);
  const mentions = await recordMentions(trx, turns, known.givers);
  for (const { key, turn, context } of settled) {
    if (!turn) continue;
    const found = traced?.get(turn.traceId);
    const ofArguments = found?.sessionId === turn.sessionId ? found.findings : tracedBefore(turn, previous.get(key));
    context.findings = ofArguments.concat([costs, mentions].flatMap(({ findings }) => findings.get(key) ?? []));
    turn.findings = turn.findings.concat(context.findings);
  }
  return {
    settled,
    checks: { responses, gatewayDays, waits, mentions: mentions.check },
    costs: resampled ? [] : costs.added,
  };
}
