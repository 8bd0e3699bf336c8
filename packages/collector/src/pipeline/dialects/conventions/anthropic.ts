import type { Dialect } from '../dialect.ts';
import { jsonText, parseJson } from '../json.ts';
import { blockText } from '../messages/read-part.ts';
import { genAiTool } from './gen-ai.ts';

/** The Anthropic SDK's own spans. They are GenAI, but for where a tool's result goes. */
export const anthropic: Dialect = {
  read(span) {
    const content = span.attributes['anthropic.tool_result.content'];
    if (content === undefined) return null;
    const text = jsonText(blockText(parseJson(content) ?? content));
    const failed = span.attributes['error.type'] !== undefined;
    return { ...genAiTool(span), result: failed ? null : text, error: failed ? text : null };
  },
};
