import type { Letter } from '../wording/compose.ts';

/** WeCom's limit for a text. Slack takes 3,000 characters a section, and Feishu and DingTalk 20 KB a request. */
const MAX_TEXT_BYTES = 2048;
const MAX_TITLE_BYTES = 400;
const MAX_URL_BYTES = 1000;

function cut(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, maxBytes - Buffer.byteLength('…'))));
  return `${text.slice(0, read)}…`;
}

/** A letter cut to fit every chat service, with its link whole. `text` is all of it as plain text. */
export function fitLetter(letter: Letter): { title: string; body: string; link: Letter['link']; text: string } {
  const link = Buffer.byteLength(letter.link.url) <= MAX_URL_BYTES ? letter.link : letter.shortLink;
  const title = cut(letter.title, MAX_TITLE_BYTES);
  const around = (body: string): string => `${title}\n${body}\n${link.label}\n${link.url}`;
  const body = cut(letter.lines.join('\n'), MAX_TEXT_BYTES - Buffer.byteLength(around('')));
  return { title, body, link, text: around(body) };
}
