import './trace-text.css';
import { EyeOff } from 'lucide-preact';
import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { MARKERS } from './markers.ts';
import { t } from './strings.ts';
import { OFFLINE, pageUrl } from './urls.ts';

/** Texts that have a marker's form and are known to be none. */
export const Imitations = createContext<ReadonlySet<string>>(new Set());

/** Inside it, no text or tree starts folded. */
export const Unfolded = createContext(false);

function MarkerChip({ marker, inert }: { marker: string; inert: boolean }): ComponentChildren {
  if (useContext(Imitations).has(marker)) return marker;
  // The brackets stay in the text, so that a copied passage holds the whole marker.
  const content = (
    <>
      <EyeOff />
      <span class="marker-bracket">[</span>
      {marker.slice(1, -1)}
      <span class="marker-bracket">]</span>
    </>
  );
  return inert ? (
    <span class="marker" title={t.markerHint}>
      {content}
    </span>
  ) : (
    <a class="marker" href={pageUrl('sessions', { q: marker })} title={t.markerLink}>
      {content}
    </a>
  );
}

/** Text from a trace, never read as markup, with each marker as a chip. Inside a link or a button, pass `inert`. */
export function TraceText({ text, inert = false }: { text: string; inert?: boolean }): JSX.Element {
  return (
    <>
      {text
        .split(MARKERS)
        .map((part, index) => (index % 2 ? <MarkerChip key={index} marker={part} inert={inert || OFFLINE} /> : part))}
    </>
  );
}

interface LongTextProps {
  text: string;
  foldAt?: number;
  /** Draws the part that is on show. */
  draw?: (shown: string) => ComponentChildren;
}

/** A passage that keeps its line breaks, folded when it is long. */
export function LongText({ text, foldAt = 1500, draw }: LongTextProps): JSX.Element {
  const [unfolded, setUnfolded] = useState<string>();
  const folded = !useContext(Unfolded) && text.length > foldAt * 1.2 && unfolded !== text;
  // Never cut through a marker or a surrogate pair.
  const shown = folded ? text.slice(0, foldAt).replace(/\[[\w:-]{0,80}$|[\ud800-\udbff]$/, '') : text;
  return (
    <span class="long-text">
      {draw ? draw(shown) : <TraceText text={shown} />}
      {folded && '… '}
      {folded && (
        <button type="button" class="link" onClick={() => setUnfolded(text)}>
          {t.showAll(text.length)}
        </button>
      )}
    </span>
  );
}
