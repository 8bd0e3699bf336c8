import { contentParts, contentText, omitted, textParts, toolCallPart } from '../../messages/content-parts.ts';
import type { Message, Part } from '../../messages/messages.ts';
import type { ProviderCall } from '../../messages/model-exchange.ts';
import type { Item, Tool } from './shapes.ts';

/** The provider's tools that the application carries out. Their calls and outputs are items named after them. */
export const BUILT_IN = ['shell', 'local_shell', 'computer', 'apply_patch'];
/** These only help the model to find or arrange its other tools. */
const NO_ACTION = ['tool_search', 'programmatic_tool_calling', 'clock'];
const CALLED_BY_NAME = ['function', 'custom', 'custom_tool', 'namespace'];

/** A tool's type or its call's, without the version: `web_search_preview_2025_03_11` is `web_search`. */
export function kindOf({ type = '' }: Tool | Item): string {
  return type.replace(/(_call(_output)?|(_use)?_preview.*|_\d{4}.*)$/, '');
}

export function runsAtProvider(given: Tool | Item): boolean {
  const kind = kindOf(given);
  if (BUILT_IN.includes(kind)) return given.environment?.type?.startsWith('container') === true;
  return !CALLED_BY_NAME.includes(kind) && !NO_ACTION.includes(kind);
}

/** The name of the tool, when the item asks the application to run one. */
export function calledTool(item: Item): string | undefined {
  const kind = kindOf(item);
  if (!item.type?.endsWith('_call') || NO_ACTION.includes(kind) || runsAtProvider(item)) return undefined;
  return BUILT_IN.includes(kind) ? kind : (item.name ?? '');
}

export function isResult({ type }: Item): boolean {
  return type?.endsWith('_call_output') === true;
}

const roleOf = ({ role, type = '' }: Item): string => role ?? (/_(output|response)$/.test(type) ? 'tool' : 'assistant');

/** The id of the model's last item, if no more than that is given of it. */
export function lastReferenceIn(items: Item[]): string | undefined {
  const { type = 'item_reference', role, id } = items.findLast((item) => roleOf(item) === 'assistant') ?? {};
  return type === 'item_reference' && !role ? id : undefined;
}

/** The items of one response come back as one message, as they were recorded when they arrived. */
export function readItems(items: Item[]): Message[] {
  const messages: Message[] = [];
  for (const item of items) {
    const role = roleOf(item);
    const last = messages.at(-1);
    if (role === 'assistant' && last?.role === role) last.parts.push(...readParts(item));
    else messages.push({ role, parts: readParts(item) });
  }
  return messages;
}

export function readParts(item: Item): Part[] {
  const { type = 'message', call_id: id } = item;
  if (type === 'message')
    return contentParts(item.content, ({ refusal }) => (refusal ? textParts(refusal) : undefined));
  if (type === 'reasoning') return textParts(contentText(item.content) ?? contentText(item.summary), 'reasoning');
  if (isResult(item)) {
    const is_error = item.status === 'failed' || undefined;
    return [{ type: 'tool_call_response', id: id ?? item.id, response: resultOf(item), is_error }];
  }
  const name = calledTool(item);
  return name === undefined ? omitted(type) : [toolCallPart(id, name, argumentsOf(item))];
}

export function readProviderCalls(output: Item[]): ProviderCall[] {
  return output
    .filter((item) => item.type?.endsWith('_call') && runsAtProvider(item))
    .map((item) => {
      const answer = output.find((other) => isResult(other) && other.call_id === item.call_id);
      return {
        id: item.call_id ?? item.id,
        name: item.name ?? kindOf(item),
        arguments: argumentsOf(item),
        result: item.error ?? item.results ?? item.outputs ?? resultOf(answer ?? item),
        failed: Boolean(item.error) || item.status === 'failed',
      };
    });
}

function argumentsOf({ arguments: args, input, action, actions, operation, queries, code }: Item): unknown {
  return args ?? input ?? (actions ? { actions } : (action ?? operation ?? { queries, code }));
}

function resultOf({ type, output }: Item): unknown {
  if (type === 'computer_call_output') return '[screenshot]';
  return Array.isArray(output) && output.every((block) => block.type) ? contentText(output) : output;
}
