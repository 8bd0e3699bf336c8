import type { Nodes, Parent, PhrasingContent, RootContent } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';
import { codeBlock, isLively } from './markdown.ts';
import { readAuthored } from './read-authored.ts';

/** Languages whose blocks a renderer draws, and may load things for. */
const DRAWN = /mermaid|math|latex|(geo|topo)json|stl|uml|graphviz|dot|kroki|vega|[^\w+#-]/i;
/** The report's own headings go this deep, around an author's text. */
const OWN_HEADING_DEPTH = 2;

function calmText(text: string): PhrasingContent[] {
  return Array.from(text.matchAll(/[!-~]+|\n|[^!-~\n]+/g), ({ 0: value, index }): PhrasingContent => {
    if (value === '\n') return { type: 'break' };
    return { type: /^[!-~]/.test(value) && isLively(value, index, text) ? 'inlineCode' : 'text', value };
  });
}

/** Two pieces of code side by side would run their fences together. */
function joinNeighbours(nodes: RootContent[]): RootContent[] {
  const joined: RootContent[] = [];
  for (const node of nodes) {
    const last = joined.at(-1);
    if ((node.type === 'text' || node.type === 'inlineCode') && last?.type === node.type) last.value += node.value;
    else joined.push(node);
  }
  return joined;
}

function calm(node: Nodes): void {
  if (node.type === 'heading') node.depth = Math.min(6, node.depth + OWN_HEADING_DEPTH) as typeof node.depth;
  if (node.type === 'inlineCode') node.value = node.value.replaceAll('\n', ' ');
  if (node.type === 'code') Object.assign(node, { meta: null, lang: DRAWN.test(node.lang ?? '') ? 'text' : node.lang });
  if (!('children' in node)) return;
  const { children }: Parent = node;
  children.forEach(calm);
  node.children = joinNeighbours(
    children.flatMap<RootContent>((child) => (child.type === 'text' ? calmText(child.value) : child)),
  );
}

/** What a person wrote, with its lists, quotes, emphasis, code, tables and line breaks. Every block in it is closed. */
export function authored(text: string): string {
  const tree = readAuthored(text);
  if (!tree) return codeBlock(text);
  calm(tree);
  return toMarkdown(tree, {
    bullet: '-',
    rule: '_',
    extensions: [gfmToMarkdown({ tablePipeAlign: false })],
    unsafe: [...'<{~'].map((character) => ({ character, inConstruct: 'phrasing' })),
  }).trimEnd();
}
