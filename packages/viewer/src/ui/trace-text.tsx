import './trace-text.css';
import { EyeOff } from 'lucide-preact';
import { type ComponentChildren, createContext, Fragment, type JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { excerptsOf } from './excerpts.ts';
import { marksWithin, type Stretch, shareMarks, useMarks } from './highlight.ts';
import { MARKERS } from './markers.ts';
import { t } from './strings.ts';
import { OFFLINE, pageUrl } from './urls.ts';

/** Texts that have a marker's form and are known to be none. */
export const Imitations = createContext<ReadonlySet<string>>(new Set());

/** Inside it, no text or tree starts folded. */
export const Unfolded = createContext(false);

function MarkerChip({
  marker,
  inert,
  isMarked,
}: {
  marker: string;
  inert: boolean;
  isMarked: boolean;
}): ComponentChildren {
  if (useContext(Imitations).has(marker)) return <Marked isMarked={isMarked}>{marker}</Marked>;
  // The brackets stay in the text, so that a copied passage holds the whole marker.
  const content = (
    <Marked isMarked={isMarked}>
      <EyeOff />
      <span class="marker-bracket">[</span>
      {marker.slice(1, -1)}
      <span class="marker-bracket">]</span>
    </Marked>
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

export function Marked({ isMarked, children }: { isMarked: boolean; children: ComponentChildren }): ComponentChildren {
  return isMarked ? <mark class="highlight">{children}</mark> : children;
}

function drawMarks(text: string, marks: Stretch[]): ComponentChildren {
  if (marks.length === 0) return text;
  const edges = [0, ...marks.flatMap(({ start, end }) => [start, end])];
  return edges.map((from, index) => (
    <Marked key={index} isMarked={index % 2 === 1}>
      {text.slice(from, edges[index + 1])}
    </Marked>
  ));
}

export interface TraceTextProps {
  text: string;
  inert?: boolean;
  /** What to highlight, where the text is part of a longer one that was searched. */
  marks?: Stretch[];
}

/** Text from a trace, never read as markup, with each marker as a chip. Inside a link or a button, pass `inert`. */
export function TraceText({ text, inert = false, marks }: TraceTextProps): JSX.Element {
  const found = useMarks(marks ? '' : text);
  return (
    <>
      {shareMarks(text.split(MARKERS), marks ?? found).map(([part, within], index) =>
        index % 2 ? (
          <MarkerChip key={index} marker={part} inert={inert || OFFLINE} isMarked={within.length > 0} />
        ) : (
          drawMarks(part, within)
        ),
      )}
    </>
  );
}

interface LongTextProps {
  text: string;
  foldAt?: number;
  /** Draws a part that is on show, which begins at `start`. */
  draw?: (shown: string, marks: Stretch[], start: number) => ComponentChildren;
}

/** A passage that keeps its line breaks, folded when it is long. What is highlighted stays in sight. */
export function LongText({ text, foldAt = 1500, draw }: LongTextProps): JSX.Element {
  const [unfolded, setUnfolded] = useState<string>();
  const marks = useMarks(text);
  const folded = !useContext(Unfolded) && text.length > foldAt * 1.2 && unfolded !== text;
  const excerpts = folded ? excerptsOf(text, foldAt, marks) : [{ start: 0, end: text.length }];
  const unfold = (): void => setUnfolded(text);
  return (
    <span class="long-text">
      {excerpts.map(({ start, end }, index) => {
        const [shown, within] = [text.slice(start, end), marksWithin(marks, start, end - start)];
        return (
          <Fragment key={start}>
            {index > 0 && (
              <button type="button" class="link long-text-gap" onClick={unfold}>
                {t.showSkipped(start - (excerpts[index - 1] as Stretch).end)}
              </button>
            )}
            {draw ? draw(shown, within, start) : <TraceText text={shown} marks={within} />}
          </Fragment>
        );
      })}
      {excerpts.at(-1)?.end !== text.length && (
        <>
          {'… '}
          <button type="button" class="link" onClick={unfold}>
            {t.showAll(text.length)}
          </button>
        </>
      )}
    </span>
  );
}
