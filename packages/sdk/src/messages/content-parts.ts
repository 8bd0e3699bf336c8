import { fromJsonText } from '../support/to-text.ts';
import type { Part } from './messages.ts';

export interface Block {
  type?: string;
  text?: string;
}

export function textParts(text: string | null | undefined, type: 'text' | 'reasoning' = 'text'): Part[] {
  return text ? [{ type, content: text }] : [];
}

/** Text, or a list of blocks. Images, audio and files are named, and their data is left out. */
export function contentParts<B extends Block>(
  content: string | readonly B[] | null | undefined,
  special: (block: B) => Part[] | undefined = () => undefined,
): Part[] {
  if (typeof content === 'string' || !content) return textParts(content);
  return content.flatMap(
    (block) => special(block) ?? (block.text === undefined ? omitted(block.type) : textParts(block.text)),
  );
}

export function omitted(kind: string | undefined): Part[] {
  return [{ type: 'omitted', modality: kind }];
}

export function contentText(content: string | readonly Block[] | null | undefined): string | undefined {
  if (typeof content === 'string' || !content) return content || undefined;
  return content.map((block) => block.text ?? `[${block.type}]`).join('\n') || undefined;
}

export function toolCallPart(id: string | undefined, name: string | undefined, args: unknown): Part {
  return { type: 'tool_call', id: id || undefined, name: name ?? '', arguments: args === '' ? {} : fromJsonText(args) };
}
