import type { PriceBook } from '@navlog/sdk/pricing';
import type { TraceRecord } from '../../../model/records.ts';
import { storedId } from '../../../model/stored-id.ts';
import type { Finding } from '../../../model/turn.ts';
import type { Keeper } from '../../../pipeline/chain/gateway/counted-elsewhere.ts';
import type { LaterDecision } from '../../../pipeline/chain/pauses/later-decisions.ts';
import { type Projection, projectTrace } from '../../../pipeline/chain/project-trace.ts';

/** What other traces have shown about this one. It is kept with the summary, so a reader needs no other trace. */
export interface TraceContext {
  /** Responses that another trace counts. */
  countedElsewhere: string[];
  /** Of a gateway's calls. */
  keeper?: Keeper | undefined;
  laterDecisions: LaterDecision[];
  findings: Finding[];
  /** As in its `Doubts`. The search index then has it under `invented_id`, whether or not it has the finding. */
  hasLooseId?: true;
}

export const NO_CONTEXT: TraceContext = { countedElsewhere: [], laterDecisions: [], findings: [] };

/** The turn as the store knows it. Writers and readers both come through here, so they agree. */
export function projectStored(
  record: TraceRecord,
  context: TraceContext,
  options: { prices: PriceBook; messages?: boolean },
): Projection | null {
  const projection = projectTrace(record, {
    ...options,
    laterDecisions: context.laterDecisions,
    countedElsewhere: new Set(context.countedElsewhere),
    keeper: context.keeper,
  });
  if (!projection) return null;
  const { turn } = projection;
  turn.sessionId = storedId(turn.sessionId);
  turn.user = turn.user === null ? null : storedId(turn.user);
  turn.findings = turn.findings.concat(context.findings);
  return projection;
}

/** The ids of the traces that a context came from, and that its turn may so name. */
export function tracesNamedIn({ keeper, laterDecisions, findings }: TraceContext): string[] {
  return [
    keeper?.traceId,
    ...laterDecisions.flatMap(({ traceId, rivals = [] }) => [traceId, ...rivals.map((rival) => rival.traceId)]),
    ...findings.map(({ facts }) => facts.sourceTraceId),
  ].filter((traceId) => typeof traceId === 'string');
}
