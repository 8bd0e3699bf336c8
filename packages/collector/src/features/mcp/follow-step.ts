import { locateValues } from '@navlog/sdk/origins';
import { groupOrigins } from '../../model/group-origins.ts';
import { textGivenBy } from '../../model/text-given-by.ts';
import { readTurnOrigins, readUses } from '../../store/read-origins.ts';
import { readTurn } from '../../store/read-traces.ts';
import type { TraceStore } from '../../store/trace-store.ts';
import { brief, withOrigins } from './chain-outline.ts';

const MAX_USES = 100;
const MAX_PASSAGES = 10;
/** On each side of a value. */
const CONTEXT_CHARS = 200;

/** An outline keeps only the beginning of a text, and what was planted may lie far down a page. */
function passageOf(text: string, value: string): { value: string; text: string } | [] {
  // Of a value that was cut, the words that are whole.
  const [found] = locateValues(text, [value.replace(/\s+\S*…$/, '')]);
  if (!found) return [];
  const around = text.slice(Math.max(0, found.start - CONTEXT_CHARS), found.end + CONTEXT_CHARS);
  return { value, text: around.toWellFormed() };
}

/** One step, with where its arguments came from and where its own values went. Undefined when there is no such step. */
export async function followStep(traces: TraceStore, traceId: string, stepId: string): Promise<unknown> {
  const turn = await readTurn(traces, traceId, { messages: true });
  const step = turn?.steps.find(({ id }) => id === stepId);
  if (!turn || !step) return undefined;
  const { uses = [] } = (await readUses(traces, traceId, stepId)) ?? {};
  const origins = groupOrigins(await readTurnOrigins(traces, traceId));
  const text = textGivenBy(step);
  const values = [...new Set(uses.map(({ value, foundAs }) => foundAs ?? value))];
  const outline = brief({
    sessionId: turn.sessionId,
    step: withOrigins(step.kind === 'model' ? { ...step, messages: undefined, request: undefined } : step, origins),
    passages: values.slice(0, MAX_PASSAGES).flatMap((value) => passageOf(text, value)),
    usesLeftOut: uses.length > MAX_USES ? uses.length - MAX_USES : null,
  });
  return { ...(outline as object), uses: uses.slice(0, MAX_USES) };
}
