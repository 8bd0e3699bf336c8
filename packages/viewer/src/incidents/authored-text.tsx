import './authored-text.css';
import type { Nodes, Table as TableNode } from 'mdast';
import { type ComponentChildren, h, type JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { LongText, TraceText } from '../ui/trace-text.tsx';
import { readAuthored } from './report/read-authored.ts';

const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  heading: 'h4',
  blockquote: 'blockquote',
  emphasis: 'em',
  strong: 'strong',
  delete: 'del',
  inlineCode: 'code',
  code: 'pre',
  break: 'br',
  thematicBreak: 'hr',
};

function drawTable({ children: rows }: TableNode): JSX.Element {
  const drawn = rows.map((row, index) =>
    h('tr', null, ...row.children.map((cell) => h(index ? 'td' : 'th', null, draw(cell)))),
  );
  return <table>{h('tbody', null, ...drawn)}</table>;
}

function draw(node: Nodes): ComponentChildren {
  if (node.type === 'table') return drawTable(node);
  const content =
    'children' in node ? node.children.map(draw) : 'value' in node ? <TraceText text={node.value} /> : null;
  if (node.type === 'list') return node.ordered ? <ol start={node.start ?? 1}>{content}</ol> : <ul>{content}</ul>;
  if (node.type === 'listItem') return <li data-checked={node.checked?.toString()}>{content}</li>;
  const tag = TAGS[node.type];
  return tag ? h(tag, null, content) : content;
}

/** What a person wrote in Markdown. Links, images and HTML stay the text that was typed. */
export function AuthoredText({ text }: { text: string }): JSX.Element {
  const tree = useMemo(() => readAuthored(text), [text]);
  return <div class="authored">{tree ? draw(tree) : <LongText text={text} />}</div>;
}
