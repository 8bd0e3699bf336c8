import type { Attributes, Span } from '../../../model/records.ts';
import type { Outline } from '../dialect.ts';
import { jsonText, parseJson, unquoted } from '../json.ts';
import { byId, byParent, withAttributes } from '../mending.ts';
import { type Fields, fieldsOf, label } from '../values.ts';
import { nameGraphs } from './chains.ts';
import { generatedIn, repliesIn, withWholeReply } from './mlflow-replies.ts';

export const TYPE = 'mlflow.spanType';
export const INPUTS = 'mlflow.spanInputs';
export const OUTPUTS = 'mlflow.spanOutputs';
export const CHUNK = 'mlflow.chunk.value';

/** MLflow writes every value as JSON, so text has quotes and an absent value is `null`. */
export const decoded = (value: unknown): string | null => (value === 'null' ? null : unquoted(value));

/** What the application sets, such as `session.id`, is JSON too. Decoded, it reads as any other producer's. */
function withPlainAttributes(span: Span): Span {
  const plain: Attributes = {};
  const { thread_id: thread, session_id: session, user_id: user } = fieldsOf(parseJson(span.attributes.metadata));
  if (label(thread ?? session)) plain['session.id'] = label(thread ?? session);
  if (label(user)) plain['user.id'] = label(user);
  for (const key of Object.keys(span.attributes)) {
    if (/^(?:session|user|decision|gen_ai)\./.test(key)) plain[key] = decoded(span.attributes[key]);
  }
  return withAttributes(span, plain);
}

const isChat = ({ attributes }: Span): boolean => attributes[TYPE] === '"CHAT_MODEL"';

/** How far above a model the chain that returns its reply may be. */
const MAX_LEVELS = 3;

/** Gives each LangChain model its whole reply, from the client's own span inside it or from a chain around it. */
function withWholeReplies(spans: readonly Span[]): Span[] {
  const [parents, children] = [byId(spans), byParent(spans)];
  const returned = new Map<Span, Fields[]>();
  const replyAbove = (span: Span, id: unknown, levels: number): Fields | undefined => {
    const above = parents.get(span.parentSpanId);
    if (!above || levels === 0) return undefined;
    if (!returned.has(above)) returned.set(above, repliesIn(above.attributes[OUTPUTS]));
    return returned.get(above)?.find((reply) => reply.id === id) ?? replyAbove(above, id, levels - 1);
  };
  return spans.map((span) => {
    if (!isChat(span)) return span;
    const inside = children.get(span.spanId) ?? [];
    const clients = inside.length === 1 ? inside.find(isChat)?.attributes[OUTPUTS] : undefined;
    if (clients !== undefined) return withAttributes(span, { [OUTPUTS]: clients });
    const given = span.attributes[OUTPUTS];
    const output = label(given)?.includes('"generations"') ? fieldsOf(parseJson(given)) : {};
    const { id } = generatedIn(output);
    const reply = id ? replyAbove(span, id, MAX_LEVELS) : undefined;
    return reply ? withAttributes(span, { [OUTPUTS]: jsonText(withWholeReply(output, reply)) }) : span;
  });
}

/** The pieces of tool calls in a chunk of OpenAI's stream. */
function piecesIn(chunk: unknown): Fields[] {
  if (typeof chunk !== 'string' || !/"tool_calls": ?\[/.test(chunk)) return [];
  const [choice] = [fieldsOf(parseJson(chunk)).choices].flat();
  return [fieldsOf(fieldsOf(choice).delta).tool_calls ?? []].flat().map(fieldsOf);
}

export function chunkWithoutContent(chunk: unknown, outline: Outline): string | undefined {
  const pieces = piecesIn(chunk).map(({ index, id, function: called }) => ({
    index,
    id,
    type: 'function',
    function: called,
  }));
  if (pieces.length === 0) return undefined;
  return JSON.stringify({ choices: [{ delta: parseJson(outline(JSON.stringify({ tool_calls: pieces }), 'llm')) }] });
}

/** The reply that MLflow puts together from a stream has only its text. The chunks are the span's events. */
function withStreamedCalls(span: Span): Span {
  const pieces = span.events.flatMap(({ attributes }) => piecesIn(attributes[CHUNK]));
  if (pieces.length === 0) return span;
  const calls = Array.from(Map.groupBy(pieces, ({ index }) => index).values(), (own) => {
    const called = own.map((piece) => fieldsOf(piece.function));
    const given = called.map((piece) => (typeof piece.arguments === 'string' ? piece.arguments : '')).join('');
    return { id: own[0]?.id, type: 'function', function: { name: called[0]?.name, arguments: given } };
  });
  const reply = fieldsOf(parseJson(span.attributes[OUTPUTS]));
  const message = { role: 'assistant', ...fieldsOf(fieldsOf([reply.choices].flat()[0]).message), tool_calls: calls };
  return withAttributes(span, { [OUTPUTS]: jsonText({ ...reply, choices: [{ message }] }) });
}

export function mendMlflow(given: readonly Span[]): Span[] {
  return nameGraphs(withWholeReplies(given.map(withPlainAttributes).map(withStreamedCalls)));
}
