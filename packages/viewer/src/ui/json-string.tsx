import { spellOut, spellOutFully, spellOutPassage } from '@navlog/collector/spell-out';
import type { JSX } from 'preact';
import { ExactText, Spelled } from './exact-text.tsx';
import { LongText } from './trace-text.tsx';

const FOLD_AT = 500;
/** With fewer, the breaks are spelled out and the text stays on its key's line. */
const MIN_FRAMED_LINES = 5;
const PLAIN_KEY = /^[\p{L}_$][\p{L}\p{N}_$.-]*$/u;

const escaped = (text: string): string => text.replace(/["\\]/g, '\\$&');

/** A key is quoted unless it is a plain word, so that it cannot pass for a key and its value, or for a place in a list. */
export function JsonKey({ name, isTwin, inert }: { name: string; isTwin: boolean; inert: boolean }): JSX.Element {
  const quote = PLAIN_KEY.test(name) ? '' : '"';
  return (
    <>
      {quote}
      <Spelled text={(isTwin ? spellOutFully : spellOut)(escaped(name))} inert={inert} />
      {quote}
    </>
  );
}

function drawLines(text: string): JSX.Element[] {
  return spellOutPassage(text)
    .split('\n')
    .map((line, index) => (
      <span key={index} class="json-line">
        <Spelled text={line} />
      </span>
    ));
}

/** A string, marked off so that no part of it can pass for another member. A script or a letter gets numbered lines. */
export function JsonString({ text }: { text: string }): JSX.Element {
  if (spellOutPassage(text.slice(0, FOLD_AT)).split('\n').length >= MIN_FRAMED_LINES)
    return (
      <span class="json-lines">
        <LongText text={text} foldAt={FOLD_AT} draw={drawLines} />
      </span>
    );
  return (
    <span class="json-string">
      "<LongText text={text} foldAt={FOLD_AT} draw={(shown) => <ExactText text={escaped(shown)} />} />"
    </span>
  );
}
