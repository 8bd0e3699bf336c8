// Langfuse's usage types are meant not to overlap, so its integrations take each detail away from `input` or `output`,
// stopping at zero. But details overlap each other, and older integrations took nothing away.
import type { Fields } from '../values.ts';
import { type Figures, sum, tokens } from './figures.ts';
import { reconcile } from './reconcile.ts';

type Counts = readonly (readonly [name: string, count: number])[];

/** Anthropic's own names, which come with its own input count. */
const BESIDE_INPUT = /^cache_(?:read|creation)_input_tokens$/;
const INPUT_DETAIL = /^(?!input$|cached_content|cache_(?:read|creation)_input_tokens$)(?:cache|(?!output).*input)/;
const OUTPUT_DETAIL = /^(?!output$)(?:reasoning|(?!input).*output)/;
const CACHE_READ = /cached|cache_(?:read|hit)/;
const CACHE_READ_SHARE = /cached_(?:modality|text|audio|image)/;
const CACHE_WRITE = /cache_(?:creation|write)|ephemeral/;
const CACHE_WRITE_SHARE = /ephemeral|_(?:5m|1h)/;
const REPEATED = /cache|ephemeral|over_200k/;
const MODALITY = /text|audio|image|video/;

const named = (counts: Counts, name: RegExp): Counts => counts.filter(([key]) => name.test(key));
const others = (counts: Counts, name: RegExp): Counts => counts.filter(([key]) => !name.test(key));
const added = (counts: Counts): number => sum(counts.map(([, count]) => count));
const largest = (counts: Counts): number => counts.reduce((most, [, count]) => Math.max(most, count), 0);

/** A count that may be given whole, under several names, and in shares too. */
function once(counts: Counts, name: RegExp, share: RegExp): number {
  const all = named(counts, name);
  return Math.max(largest(others(all, share)), added(named(all, share)));
}

/** What one side may have been before its details were taken away, the likeliest first. */
function wholesOf(rest: number | null, details: Counts, cache: number): (number | null)[] {
  if (details.length === 0) return [rest];
  if (rest) return [rest + added(details), rest];
  const distinct = added(others(details, REPEATED)) + cache;
  return [Math.max(distinct, largest(details)), added(named(details, MODALITY)), largest(details)];
}

export const isLangfuseDetails = (details: Fields): boolean =>
  tokens(details.input) !== null || tokens(details.output) !== null;

export function langfuseFigures(details: Fields): Figures {
  const counts: Counts = Object.entries(details).map(([name, count]) => [name, tokens(count) ?? 0]);
  const [inputs, outputs] = [named(counts, INPUT_DETAIL), named(counts, OUTPUT_DETAIL)];
  const [input, output] = [tokens(details.input), tokens(details.output)];
  const parts = {
    cacheRead: once(counts, CACHE_READ, CACHE_READ_SHARE),
    cacheWrite: once(counts, CACHE_WRITE, CACHE_WRITE_SHARE),
    reasoning: largest(named(counts, /reasoning|thought|thinking/)),
    toolUse: largest(named(counts, /^tool_use_prompt/)),
    inputAudio: 0,
    outputAudio: 0,
  };
  const cache = parts.cacheRead + parts.cacheWrite;
  const beside = named(inputs, /cache/).length > 0 ? 0 : added(named(counts, BESIDE_INPUT));
  const inputWholes = wholesOf(input, inputs, cache - beside).map((whole) => (beside ? (whole ?? 0) + beside : whole));
  const outputWholes = wholesOf(output, outputs, 0);
  const total = tokens(details.total) || null;
  const readings = inputWholes.flatMap((input) => outputWholes.map((output) => ({ ...parts, input, output, total })));
  const likeliest = readings[0] as Figures;
  if (total === null) return likeliest;

  const exact = readings.find(({ input, output }) => (input ?? 0) + (output ?? 0) === total && cache <= (input ?? 0));
  const fitting = exact ?? readings.find((reading) => cache <= (reading.input ?? 0) && reconcile(reading, {}).agreed);
  if (fitting) return fitting;
  // Overlapping details took the whole of input away, and only the total still knows it.
  const remainder = total - (likeliest.output ?? 0);
  if (input === 0 && remainder >= largest(inputs) && remainder <= added(inputs))
    return { ...likeliest, input: remainder };
  // An application's own types count in its total, and are neither input nor output.
  const ownTypes = others(counts, /input|output|^total$|cache|reasoning|thought|thinking/);
  return { ...likeliest, total: remainder - (likeliest.input ?? 0) === added(ownTypes) ? null : total };
}
