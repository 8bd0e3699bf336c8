import { stringifyExactJson } from '../support/exact-json.ts';
import { fromJsonText } from '../support/to-text.ts';
import { maskPrinted } from './mask-printed.ts';

type Mask = (data: unknown) => unknown;

/** Finds a result's data in the wrappings that tools give it, text and MCP's content blocks, and masks it there. */
export function maskData(value: unknown, mask: Mask): unknown {
  if (typeof value === 'string') {
    const data = fromJsonText(value);
    return data === value
      ? maskPrinted(value, (field) => standInOf(field, mask))
      : stringifyExactJson(maskData(data, mask));
  }
  if (isBlock(value)) return maskBlock(value, mask);
  if (isBlockList(value)) return value.map((block) => maskData(block, mask));
  if (isRecord(value) && Array.isArray(value.content) && ('structuredContent' in value || isBlockList(value.content))) {
    const { content, structuredContent, ...rest } = value;
    return {
      ...(mask(rest) as object),
      content: maskData(content, mask),
      ...(structuredContent !== undefined && { structuredContent: mask(structuredContent) }),
    };
  }
  return mask(value);
}

function standInOf(field: string, mask: Mask): string | undefined {
  return (mask({ [field]: undefined }) as Record<string, string | undefined>)[field];
}

function maskBlock(block: Record<string, unknown>, mask: Mask): unknown {
  const { resource, text } = block;
  const opened = isRecord(resource)
    ? { ...block, resource: { ...resource, text: maskData(resource.text, mask) } }
    : { ...block, text: maskData(text, mask) };
  return mask(opened);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function isBlock(value: unknown): value is Record<string, unknown> {
  if (!isRecord(value)) return false;
  const holder = value.type === 'resource' ? value.resource : value.type === 'text' && value;
  return isRecord(holder) && typeof holder.text === 'string';
}

function isBlockList(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.some(isBlock);
}
