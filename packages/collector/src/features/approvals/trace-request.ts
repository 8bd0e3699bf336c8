import type { Host } from '../../host/host.ts';
import { MARKER_PATTERN, WITHHELD } from '../../model/marker.ts';
import type { ValueOrigin } from '../../model/origins.ts';
import { kindOfArgument } from '../../pipeline/findings/arguments/argument-kinds.ts';
import { readArguments } from '../../pipeline/origins/read-arguments.ts';
import { SessionTexts } from '../../pipeline/origins/session-texts.ts';
import { visitTurn } from '../../store/read-origins.ts';
import { readTurn } from '../../store/read-traces.ts';
import type { TraceStore } from '../../store/trace-store.ts';
import type { InboxItem, RequestOrigins } from './api.ts';
import { findVerdict } from './find-verdict.ts';
import { readRequest } from './inbox.ts';

const NOT_YET: RequestOrigins = { stepId: null, context: null, values: [] };

async function traceCall(traces: TraceStore, item: InboxItem): Promise<RequestOrigins> {
  const asking = await readTurn(traces, item.traceId);
  const verdict = asking && findVerdict(asking, item);
  if (!verdict) return NOT_YET;
  const stepId = verdict.toolStepId ?? verdict.id;
  let traced = NOT_YET;
  await visitTurn(traces, item.traceId, ({ step, call }) => {
    if (call && step.id === stepId) traced = { stepId, context: verdict.context, values: call.values() };
  });
  return traced;
}

const markersIn = (text: string): number => text.match(MARKER_PATTERN)?.length ?? 0;

/** A request and its spans are redacted apart, so one may show a value that the other has hidden. */
const mayBeSame = (one: string, other: string): boolean => one === other || markersIn(one) !== markersIn(other);

/** What a person approves is the request, so a value that its spans do not repeat has no known origin. */
function matchValues(args: string | null, traced: ValueOrigin[]): ValueOrigin[] {
  const byPath = Map.groupBy(traced, ({ path }) => path);
  return new SessionTexts().trace(readArguments(args ?? WITHHELD)).map((own) => {
    const recorded = byPath.get(own.path)?.shift();
    if (recorded && mayBeSame(own.value, recorded.value)) return { ...recorded, value: own.value };
    return own.from === 'common' ? own : { ...own, from: 'unknown' };
  });
}

function withDoubt(tool: string, origin: ValueOrigin): RequestOrigins['values'][number] {
  const kind = kindOfArgument(tool, origin);
  // Any page may hold a word such as "damaged" by chance.
  if (origin.untrusted && kind !== 'label') return { ...origin, doubt: 'untrusted' };
  return origin.from === 'none' && kind === 'id' ? { ...origin, doubt: 'invented' } : origin;
}

/** Where the arguments of a request or a review came from. Undefined when there is none with this id. */
export async function traceRequest(host: Host, id: string): Promise<RequestOrigins | undefined> {
  const request = await readRequest(host, id);
  if (!request) return undefined;
  const traced = await traceCall(host.traces, request);
  if (traced.stepId === null) return traced;
  const values = matchValues(request.arguments, traced.values).map((origin) => withDoubt(request.tool, origin));
  return { ...traced, values };
}
