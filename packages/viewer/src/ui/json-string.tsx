import { spellOut, spellOutFully, spellOutPassage } from '@navlog/collector/spell-out';
import type { JSX } from 'preact';
import { ExactText, Spelled, writtenLength } from './exact-text.tsx';
import { type Stretch, shareMarks, useMarks } from './highlight.ts';
import { LongText } from './trace-text.tsx';

const FOLD_AT = 500;
/** A text with fewer lines and fewer characters has its breaks spelled out, and stays on its key's line. */
const FRAMED_FROM = { lines: 5, characters: 80 };
const PLAIN_KEY = /^[\p{L}_$][\p{L}\p{N}_$.-]*$/u;

const escaped = (text: string): string => text.replace(/["\\]/g, '\\$&');

/** Where the marks of a text lie once it is escaped. */
function escapedMarks(text: string, marks: Stretch[]): Stretch[] {
  let [reached, length] = [0, 0];
  const move = (to: number): number => {
    length += escaped(text.slice(reached, to)).length;
    reached = to;
    return length;
  };
  return marks.map(({ start, end }) => ({ start: move(start), end: move(end) }));
}

/** A key is quoted unless it is a plain word, so that it cannot pass for a key and its value, or for a place in a list. */
export function JsonKey({ name, isTwin, inert }: { name: string; isTwin: boolean; inert: boolean }): JSX.Element {
  const quote = PLAIN_KEY.test(name) ? '' : '"';
  const marks = escapedMarks(name, useMarks(name));
  return (
    <>
      {quote}
      <Spelled text={(isTwin ? spellOutFully : spellOut)(escaped(name))} inert={inert} marks={marks} />
      {quote}
    </>
  );
}

/** `before` is the text that leads up to these lines, which their numbers take into account. */
function drawLines(text: string, marks: Stretch[], before: string): JSX.Element[] {
  const lines = shareMarks(spellOutPassage(text).split('\n'), marks, (line) => writtenLength(line) + 1);
  const counterSet = before && `line ${spellOutPassage(before).split('\n').length - 1}`;
  return lines.map(([line, within], index) => (
    <span key={index} class="json-line" style={index === 0 && counterSet ? { counterSet } : undefined}>
      <Spelled text={line} marks={within} />
    </span>
  ));
}

function drawEscaped(text: string, marks: Stretch[]): JSX.Element {
  return <ExactText text={escaped(text)} marks={escapedMarks(text, marks)} />;
}

/** A string, marked off so that no part of it can pass for another member. A script or a letter gets numbered lines. */
export function JsonString({ text }: { text: string }): JSX.Element {
  const lines = spellOutPassage(text.slice(0, FOLD_AT)).trimEnd().split('\n').length;
  if (lines >= (text.length < FRAMED_FROM.characters ? FRAMED_FROM.lines : 2))
    return (
      <span class="json-lines">
        <LongText
          text={text}
          foldAt={FOLD_AT}
          draw={(shown, marks, start) => drawLines(shown, marks, text.slice(0, start))}
        />
      </span>
    );
  return (
    <span class="json-string">
      "<LongText text={text} foldAt={FOLD_AT} draw={drawEscaped} />"
    </span>
  );
}
