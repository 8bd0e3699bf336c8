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

/** Its own text, or that of a document, a search result or an MCP resource. */
export function blockText(block: Block): string | undefined {
  if (block.text !== undefined) return block.text;
  const { type, title, content, source, resource } = Object(block);
  if (type === 'resource') return resource?.text;
  if (type !== 'document' && type !== 'search_result') return undefined;
  const text = contentText(source?.type === 'text' ? source.data : (content ?? source?.content));
  return text && [title, typeof source === 'string' && source, text].filter(Boolean).join('\n');
}

export function contentText(content: string | readonly Block[] | null | undefined): string | undefined {
  if (typeof content === 'string' || !content) return content || undefined;
  return content.map((block) => blockText(block) ?? `[${block.type}]`).join('\n') || undefined;
}

export function toolCallPart(id: string | undefined, name: string | undefined, args: unknown): Part {
  return { type: 'tool_call', id: id || undefined, name: name ?? '', arguments: args === '' ? {} : fromJsonText(args) };
}
