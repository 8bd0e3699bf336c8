import { type Entry, gives } from './entry.ts';
import { isPasted, type Likeness } from './is-pasted.ts';
import type { Distrust, PromptSource, ToolSource } from './source.ts';
import type { Match } from './spelling/match-spelling.ts';
import type { SearchedText } from './spelling/searched-text.ts';
import type { Wanted } from './spelling/wanted.ts';

/** People repeat short phrases, and applications paste all that they have, so a system prompt is sooner taken for a copy. */
const PASTED: Record<PromptSource['from'], Record<ToolSource['via'] | 'words', Likeness>> = {
  user: {
    document: { whole: 1, field: 20, part: 80 },
    memory: { whole: 1, field: 20, part: 80 },
    result: { whole: 20, field: 20, part: 80 },
    words: { whole: 60, field: 200, part: 200 },
  },
  system: {
    document: { whole: 0, field: 0, part: 12 },
    memory: { whole: 0, field: 8, part: 40 },
    result: { whole: 0, field: 8, part: 40 },
    words: { whole: 8, field: 80, part: 80 },
  },
};
const RECORDED_LATER: Likeness = { whole: 20, field: 200, part: 200 };
/** Past this many comparisons for one value, a prompt counts as a copy, which is the side that trusts less. */
const MAX_COMPARISONS = 20_000;

/** A text that holds the value, and that a prompt may have been copied from. */
interface Original {
  text: SearchedText;
  needed: Likeness;
  places?: Match[];
}

function likenessOf<Place>(
  { source }: Entry<Place>,
  from: PromptSource['from'],
  distrusts: Distrust<Place>,
): Likeness | undefined {
  if (source.from !== 'tool') return source.from === 'words' ? PASTED[from].words : undefined;
  // What anyone may have written is held to the measure of a document.
  return PASTED[from][from === 'system' && distrusts(source) ? 'document' : source.via];
}

/** An application may put documents into a turn's input, and record their retrieval once the turn has begun. */
function recordedLater<Place>(entries: readonly Entry<Place>[], index: number, wanted: Wanted): Original[] {
  const { turn, text: input } = entries[index] as Entry<Place>;
  const originals: Original[] = [];
  for (let later = index + 1; entries[later]?.turn === turn; later++) {
    const entry = entries[later] as Entry<Place>;
    const { source, text } = entry;
    // One that is all of the input is the user's own message, found again.
    if (
      source.from === 'tool' &&
      source.via === 'document' &&
      text.plain.length < input.plain.length &&
      gives(entry, wanted)
    )
      originals.push({ text, needed: RECORDED_LATER });
  }
  return originals;
}

/** The first prompt of a kind that holds a value in words of its own. */
export function findPrompt<Place>(
  entries: readonly Entry<Place>[],
  from: PromptSource['from'],
  wanted: Wanted,
  distrusts: Distrust<Place>,
): PromptSource<Place> | undefined {
  const earlier: Original[] = [];
  let [looked, comparisons] = [0, 0];
  for (let index = 0; index < entries.length; index++) {
    const entry = entries[index] as Entry<Place>;
    const { source, text } = entry;
    if (source.from !== from || !gives(entry, wanted)) continue;
    for (; looked < index; looked++) {
      const other = entries[looked] as Entry<Place>;
      const needed = likenessOf(other, from, distrusts);
      if (needed && other.text.holds(wanted)) earlier.push({ text: other.text, needed });
    }
    // The application may have put it there from any earlier text, in words of its own.
    if (source.composed && earlier.length > 0) continue;
    const originals = from === 'user' ? earlier.concat(recordedLater(entries, index, wanted)) : earlier;
    for (const here of text.find(wanted)) {
      const isCopy = originals.some((original) => {
        original.places ??= [...original.text.find(wanted)];
        return original.places.some(
          (there) =>
            ++comparisons > MAX_COMPARISONS || isPasted(text.plain, here, original.text.plain, there, original.needed),
        );
      });
      if (!isCopy) return source;
    }
  }
  return undefined;
}
