import { WITHHELD } from '../../../model/marker.ts';
import { HELD, isOpenAiAgents, isPydanticAi, isVercelAi } from '../../dialects/control-flow/left-open.ts';
import { jsonText } from '../../dialects/json.ts';
import { resultStatus } from '../../dialects/tool-payload.ts';
import type { SpanNode } from '../nodes/span-node.ts';
import { isAgentsCall } from '../nodes/span-node.ts';
import type { Attempt } from '../tools/attempt.ts';
import { carriedCalls } from '../tools/infer-tools.ts';
import type { Wait } from './later-decisions.ts';
import { graphAround, graphInput } from './resumed-graphs.ts';

const holdsSilently = ({ span }: SpanNode): boolean => isOpenAiAgents(span) || isPydanticAi(span) || isVercelAi(span);

/** A graph goes on from a breakpoint when it is given no input. */
const goesOn = (node: SpanNode): boolean =>
  graphInput(node) === WITHHELD || /^(?:null$|\{"inputs?": ?null\b)/.test(jsonText(graphInput(node)) ?? 'null');

/** What a resumed run shows of an earlier turn's calls: one that it runs was approved, and one that it only answers was not. */
export function impliedAnswers(ordered: readonly SpanNode[], attempts: readonly Attempt[]): Wait[] {
  const model = ordered.find(isAgentsCall);
  const opening = model ? ordered.slice(0, ordered.indexOf(model)) : ordered;
  const tools = opening.filter(({ step }) => step?.kind === 'tool');
  const replies = opening.filter(({ step, waitKeys }) => step?.kind === 'approval' && waitKeys);
  // Answers that name their questions say more than what followed from them.
  if (replies.some(({ waitKeys }) => waitKeys?.length)) return [];
  if (!model && !tools.some((tool) => holdsSilently(tool) || tool.dialect.paused)) return [];

  const outcomes = new Map<string | null, Wait['outcome']>();
  const ran = tools.map(({ step }) => (step?.kind === 'tool' ? step.callId : null));
  const graph = model && graphAround(model);
  if (model && (replies.length > 0 || holdsSilently(model) || (graph && goesOn(graph)))) {
    // In Python, OpenAI's Agents SDK may report the calls of a resumed run in traces of their own.
    const ranElsewhere = tools.length === 0 && isOpenAiAgents(model.span);
    const unseen = ran.includes(null) ? 'approved' : ranElsewhere ? 'unknown' : 'rejected';
    for (const [callId, part] of carriedCalls(model).results)
      outcomes.set(callId, resultStatus(part) === 'denied' ? 'rejected' : unseen);
  }
  for (const callId of ran) outcomes.set(callId, 'approved');
  if (outcomes.size === 0) return [];
  for (const attempt of attempts) if (attempt.approvals.length > 0) outcomes.delete(attempt.callId);

  const { startMs, span } = tools[0] ?? model ?? {};
  const when = { atMs: Math.floor(startMs ?? 0), ...(span?.arrivedMs && { arrivedMs: span.arrivedMs }) };
  return [...outcomes].flatMap(([callId, outcome]) =>
    callId === null ? [] : { call: HELD + callId, outcome, approver: null, ...when },
  );
}
