import { leavesOf, locateValues, type Source } from '@navlog/sdk/origins';
import type { History } from '@navlog/sdk/policy';
import { previewOf } from '../../../model/preview.ts';
import { textGivenBy } from '../../../model/text-given-by.ts';
import type { Turn } from '../../../model/turn.ts';
import type { PlacedCall } from '../../../pipeline/origins/session-feed.ts';
import type { Place } from '../../../pipeline/origins/session-texts.ts';
import { visitSession } from '../../../store/read-origins.ts';
import { readTurn } from '../../../store/read-traces.ts';
import type { TraceStore } from '../../../store/trace-store.ts';
import type { TurnCheck } from '../traffic/recorded-checks.ts';
import { excerptOf } from './excerpt.ts';
import type { HistoryEntry } from './history-entry.ts';

const MAX_VALUES = 50;
const MAX_SOURCES = 5;
const MAX_CALLS = 30;
const MAX_REQUEST_CHARS = 2000;

export interface StepHistory {
  entries: HistoryEntry[];
  request: string | undefined;
  /** The request holds a value that came from a tool. */
  quotes: boolean;
  /** Something was left out that a rule may need. */
  isPartial: boolean;
}

/** Each text that could vouch for a value, since another policy may trust other tools. */
function sourcesOf(value: unknown, { origins }: History): Source<Place>[] {
  const found: Source[] = [];
  const isFound = (source: Source): boolean =>
    source.from === 'tool' &&
    found.some((each) => each.from === 'tool' && each.via === source.via && each.name === source.name);
  let { source } = origins.trace(value, () => true);
  while (source && !found.includes(source) && found.length < MAX_SOURCES) {
    found.push(source);
    ({ source } = origins.trace(value, isFound));
  }
  return found as Source<Place>[];
}

/** What a session held before a check: its earlier calls, and of its texts the parts that gave the arguments. */
export async function historyOfStep(traces: TraceStore, turn: Turn, { step, facts }: TurnCheck): Promise<StepHistory> {
  const values = [...leavesOf(facts.args ?? {})].map(({ value }) => value);
  const given = new Map<Source<Place>, unknown[]>();
  const order = new Map<string, { index: number; time: string }>();
  const keyOf = (place: Place | undefined): string => `${place?.traceId} ${place?.stepId}`;
  let seen: Pick<History, 'request' | 'gap'> & { calls: PlacedCall[] } = { request: undefined, calls: [] };
  await visitSession(traces, turn.sessionId, ({ turn: { traceId }, step: { id, startedAt }, history }) => {
    order.set(keyOf({ traceId, stepId: id }), { index: order.size, time: startedAt });
    if (traceId !== turn.traceId || id !== step.id) return;
    seen = { request: history.request, gap: history.gap, calls: [...history.calls] };
    for (const value of values.slice(0, MAX_VALUES))
      for (const source of sourcesOf(value, history)) given.set(source, [...(given.get(source) ?? []), value]);
  });

  const entries = new Map<unknown, HistoryEntry & { place: Place | undefined }>();
  const callEntry = ({ tool, args, place }: PlacedCall) => {
    const time = order.get(keyOf(place))?.time;
    return { tool, args, time: time && Date.parse(time) <= Date.parse(facts.context.time) ? time : undefined, place };
  };
  for (const call of seen.calls.slice(-MAX_CALLS)) entries.set(call, callEntry(call));
  const request = seen.request && previewOf(seen.request, MAX_REQUEST_CHARS);
  for (const [source, held] of given) {
    const { place } = source;
    const steps = (place.traceId === turn.traceId ? turn : await readTurn(traces, place.traceId))?.steps;
    const own = steps?.find(({ id }) => id === place.stepId);
    const text = excerptOf(own ? textGivenBy(own) : '', held);
    if (source.from !== 'tool' || source.via !== 'result') {
      const isRequest =
        source.from === 'user' && held.every((value) => locateValues(request ?? '', [value]).length > 0);
      if (!isRequest) entries.set(source, { [source.from === 'tool' ? source.via : source.from]: text, place });
      continue;
    }
    const call = seen.calls.find((each) => keyOf(each.place) === keyOf(place)) ?? {
      tool: source.name ?? '',
      args: undefined,
      place,
    };
    const hasFailed = own?.kind === 'tool' && own.error !== null;
    entries.set(call, { ...callEntry(call), [hasFailed ? 'error' : 'result']: text });
  }
  const indexOf = ({ place }: { place: Place | undefined }): number => order.get(keyOf(place))?.index ?? -1;
  return {
    request,
    quotes: [...given].some(([{ from }, held]) => from === 'tool' && locateValues(request ?? '', held).length > 0),
    entries: [...entries.values()].sort((a, b) => indexOf(a) - indexOf(b)).map(({ place: _, ...entry }) => entry),
    isPartial:
      seen.gap !== undefined || seen.calls.length > MAX_CALLS || values.length > MAX_VALUES || request !== seen.request,
  };
}
