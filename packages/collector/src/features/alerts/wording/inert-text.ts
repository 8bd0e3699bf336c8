import { spellOut } from '../../../model/spell-out.ts';

const MAX_NAME_CHARS = 100;

/** Look-alikes for what begins a mention, a tag or a link in some chat app. */
const LOOK_ALIKES: Record<string, string> = {
  '<': '‹',
  '>': '›',
  '@': '＠',
  '&': '＆',
  '[': '［',
  ']': '］',
  '/': '∕',
};

/** Text from a trace as one short line that stays text. Chat apps make links even of a bare `example.com`. */
export function inertText(text: string): string {
  // The look-alikes come first, or they could make what reads as a character spelled out.
  const line = spellOut(text.replace(/[<>@&[\]/]/g, (sign) => LOOK_ALIKES[sign] ?? ''));
  const short = line.length > MAX_NAME_CHARS ? `${line.slice(0, MAX_NAME_CHARS).toWellFormed()}…` : line;
  return short.replace(/[.。．｡](?=\S)/g, '․');
}
