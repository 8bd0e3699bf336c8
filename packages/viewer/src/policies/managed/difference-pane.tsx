import type { JSX } from 'preact';
import { Difference } from '../versions/difference.tsx';

/** A difference in a frame of limited height, which leaves in sight the buttons that act on it. */
export function DifferencePane({
  label,
  before,
  after,
}: {
  label: string;
  before: string;
  after: string;
}): JSX.Element {
  return (
    <figure class="managed-difference">
      <figcaption class="small">{label}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div tabIndex={0}>
        <Difference before={before} after={after} />
      </div>
    </figure>
  );
}
