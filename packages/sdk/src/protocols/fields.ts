import type { Block } from '../messages/content-parts.ts';

/** The named fields that are set, or undefined if none is. Only known fields are recorded, since others may hold keys. */
export function pick(body: object | undefined, keys: readonly string[]): Record<string, unknown> | undefined {
  const entries = keys.map((key) => [key, body && Reflect.get(body, key)]).filter(([, value]) => value != null);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Passes a result through a filter, whether it is text or a list of blocks with text in them. */
export function filterContent<Content extends string | Block[] | null | undefined>(
  content: Content,
  filter: (result: unknown) => unknown,
): Content {
  if (!Array.isArray(content)) return filter(content) as Content;
  return content.map((block) => filter(block.text ? { ...block, text: filter(block.text) } : block)) as Content;
}

/** Providers refuse an empty list of tools, and a choice of one that is not offered. */
export function setTools<Tool>(
  body: { tools?: Tool[] | undefined; tool_choice?: unknown; parallel_tool_calls?: unknown },
  kept: Tool[],
  isChoiceGone: boolean,
): void {
  if (kept.length === (body.tools?.length ?? 0)) return;
  body.tools = kept.length > 0 ? kept : undefined;
  if (isChoiceGone || kept.length === 0) body.tool_choice = undefined;
  if (kept.length === 0) body.parallel_tool_calls = undefined;
}

export function openAiError(message: string, code: string): unknown {
  return { error: { message, type: 'policy_violation', param: null, code } };
}

/** The text of an `error` field, which compatible servers give in several shapes. */
export function errorText(error: unknown): string | undefined {
  if (!error) return undefined;
  const { message } = Object(error);
  return typeof error === 'string' ? error : typeof message === 'string' ? message || undefined : undefined;
}
