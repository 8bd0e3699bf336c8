// MLflow drops the tool calls and the usage from a LangChain model's reply. The chain around the model returns it whole.
import { WITHHELD } from '../../../model/marker.ts';
import type { AttributeValue } from '../../../model/records.ts';
import type { Outline } from '../dialect.ts';
import { parseJson } from '../json.ts';
import { type Fields, fieldsOf, label, word } from '../values.ts';

/** A chain may return the whole conversation, of which only the end is its own. */
const LATEST_REPLIES = 8;

/** The message in LangChain's record of a model call. */
export const generatedIn = (output: unknown): Fields =>
  fieldsOf(fieldsOf([fieldsOf(output).generations].flat(2)[0]).message);

/** The replies in what a chain returned: a message, a graph's state, or commands that update the state. */
export function repliesIn(output: unknown): Fields[] {
  if (typeof output !== 'string' || !output.includes('"usage_metadata"')) return [];
  return [parseJson(output)]
    .flat()
    .map(fieldsOf)
    .flatMap((item) => fieldsOf(item.update ?? item).messages ?? item)
    .map(fieldsOf)
    .filter(({ type, id }) => (type === 'ai' || type === 'AIMessageChunk') && label(id) !== null)
    .slice(-LATEST_REPLIES);
}

function withGenerated(output: Fields, more: Fields): Fields {
  const generation = fieldsOf([output.generations].flat(2)[0]);
  const message = { ...generatedIn(output), ...more };
  return { ...output, generations: [[{ ...generation, message }]] };
}

/** A model's output, with what its whole reply adds to it. */
export const withWholeReply = (output: Fields, { tool_calls, usage_metadata }: Fields): Fields =>
  withGenerated(output, { tool_calls, usage_metadata });

export function repliesWithoutContent(output: unknown, outline: Outline): string | undefined {
  const messages = repliesIn(output).map(({ id, tool_calls = [], usage_metadata }) => ({
    ...fieldsOf(parseJson(outline(JSON.stringify({ type: 'ai', tool_calls, usage_metadata }), 'llm'))),
    id: word(id),
    content: WITHHELD,
  }));
  return messages.length > 0 ? JSON.stringify({ messages }) : undefined;
}

/** Puts the reply's id, by which its whole form is found, back in the outline of a model's output. */
export function keepingReplyId(kept: AttributeValue, output: Fields): AttributeValue {
  const id = word(generatedIn(output).id);
  return id === null ? kept : JSON.stringify(withGenerated(fieldsOf(parseJson(kept)), { id }));
}
