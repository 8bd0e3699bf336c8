import { GATEWAY_SCOPE } from '@navlog/sdk/conventions';
import { REFUSALS, type Received, type Source } from '../../host/source-tally.ts';
import { adviceFor } from './advice.ts';
import { GAPS, type Gap, type GapKind, type SourceReport } from './api.ts';
import type { Observation } from './observe-traces.ts';
import { tracesOf } from './source-rows.ts';

const LISTED_MODELS = 10;
/** A source that has gone on sending for this long with no refusal has been mended. */
const REFUSAL_LASTS_MS = 10 * 60_000;

const toIso = (ms: number): string => new Date(ms).toISOString();

function gapIn(source: Source, shares: Observation[], kind: GapKind): Gap | [] {
  const had = shares.flatMap(({ has }) => has[kind] ?? []);
  const missing = had.filter((isThere) => !isThere).length;
  if (missing === 0) return [];
  const isPrices = kind === 'prices';
  return {
    kind,
    missing,
    of: had.length,
    // A price is not the source's to send: once one is set, older turns have it too.
    mended: !isPrices && missing < had.length && had.lastIndexOf(true) < had.indexOf(false),
    models: isPrices ? [...new Set(shares.flatMap(({ unpriced }) => unpriced))].slice(0, LISTED_MODELS) : [],
    advice: adviceFor(source, kind),
  };
}

/** A coding agent's events about its own start are neither stored nor refused. */
function stateWithNoTrace({ spans, logs, refused }: Received): SourceReport['state'] {
  if (Object.keys(refused).length > 0) return 'refused';
  return spans + logs > 0 ? 'no_turn' : 'metrics_only';
}

function stateOf({ scope, refused, latest, gaps, lastSeenAt }: Omit<SourceReport, 'state'>): SourceReport['state'] {
  if (latest.traces === 0) return 'unread';
  // An agent's own traces may count all of a gateway's calls.
  if (latest.turns === 0) return scope === GATEWAY_SCOPE ? 'background' : 'no_turn';
  const isRefused = refused.some(({ lastAt }) => Date.parse(lastSeenAt) - Date.parse(lastAt) < REFUSAL_LASTS_MS);
  if (isRefused || gaps.some(({ mended }) => !mended)) return 'incomplete';
  return latest.steps > 0 || latest.unrecognised < latest.spans ? 'understood' : 'background';
}

/** `shares` are those of the source's latest traces, the last to arrive first. */
export function reportOn(source: Received | (Source & { lastMs: number }), shares: Observation[]): SourceReport {
  const sum = (figure: (share: Observation) => number): number => shares.reduce((all, each) => all + figure(each), 0);
  const counted = 'firstMs' in source ? source : null;
  const turnTimes = shares.flatMap(({ turnAt }) => turnAt ?? []);
  // An old turn that is sent again, or imported, says nothing of today's settings.
  const newestFirst = shares.toSorted((a, b) => (b.turnAt ?? '').localeCompare(a.turnAt ?? ''));
  const currencies = shares.flatMap(({ spent }) => Object.keys(spent?.cost ?? {}));
  const report = {
    service: source.service,
    scope: source.scope,
    lastSeenAt: toIso(source.lastMs),
    totals: counted && {
      since: toIso(counted.firstMs),
      spans: counted.spans,
      logs: counted.logs,
      metrics: counted.metrics,
    },
    refused: REFUSALS.flatMap((reason) => {
      const refusal = counted?.refused[reason];
      return refusal ? { reason, count: refusal.count, lastAt: toIso(refusal.lastMs) } : [];
    }),
    latest: {
      traces: shares.length,
      turns: turnTimes.length,
      lastTurnAt: turnTimes.sort().at(-1) ?? null,
      spans: sum(({ spans }) => spans),
      logs: sum(({ logs }) => logs),
      steps: sum(({ steps }) => steps),
      unrecognised: sum(({ unrecognised }) => unrecognised),
      outsideTurns: {
        calls: sum(({ spent }) => spent?.usage.modelCalls ?? 0),
        tokens: sum(({ spent }) => (spent ? spent.usage.inputTokens + spent.usage.outputTokens : 0)),
        cost: Object.fromEntries(currencies.map((code) => [code, sum(({ spent }) => spent?.cost[code] ?? 0)])),
        unpricedCalls: sum(({ spent }) => spent?.unpricedCalls ?? 0),
      },
    },
    gaps: GAPS.flatMap((kind) => gapIn(source, newestFirst, kind)),
  };
  return { ...report, state: counted && tracesOf(counted).length === 0 ? stateWithNoTrace(counted) : stateOf(report) };
}
