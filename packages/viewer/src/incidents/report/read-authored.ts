import type { Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { visible } from './markdown.ts';

/** These stay the text that was typed. An author pastes from traces, so nothing may link, load or reach past its own block. */
const LEFT_AS_TEXT = [
  ...['htmlFlow', 'htmlText', 'characterReference', 'definition', 'labelStartImage', 'labelStartLink', 'labelEnd'],
  ...['autolink', 'emailAutolink', 'protocolAutolink', 'wwwAutolink'],
  ...['gfmFootnoteDefinition', 'gfmFootnoteCall', 'gfmPotentialFootnoteCall'],
];
const MAX_DEPTH = 40;

const READING = {
  extensions: [gfm({ singleTilde: false }), { disable: { null: LEFT_AS_TEXT } }],
  // The one transform makes links of addresses.
  mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
};

const isDeeperThan = (depth: number, node: Nodes): boolean =>
  depth < 0 || ('children' in node && node.children.some((child) => isDeeperThan(depth - 1, child)));

/** The Markdown that a person wrote. Undefined where it is nested too deeply to walk. */
export function readAuthored(text: string): Root | undefined {
  const tree = fromMarkdown(visible(text), READING);
  return isDeeperThan(MAX_DEPTH, tree) ? undefined : tree;
}
