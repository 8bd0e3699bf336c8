import './policies.css';
import type { ComponentChildren, JSX } from 'preact';

/** Takes `li`s of up to three cells: what it is, how it stands, and what can be done. */
export function Rows({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <ul class="policy-rows" aria-label={label} tabIndex={0}>
      {children}
    </ul>
  );
}
