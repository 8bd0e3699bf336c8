import type { JSX } from 'preact';
import { formatExact, formatRelative } from '../i18n/format.ts';
import { ExactText } from '../ui/exact-text.tsx';

/** A time that has passed, even where the browser's clock is behind the collector's. */
export function Ago({ at }: { at: string }): JSX.Element {
  return (
    <time dateTime={at} title={formatExact(at)}>
      {formatRelative(at, Math.max(Date.now(), Date.parse(at)))}
    </time>
  );
}

/** Who did something, and when. */
export function Stamp({ actor, at }: { actor: string; at: string }): JSX.Element {
  return (
    <span class="small policy-stamp">
      <ExactText text={actor} inert /> · <Ago at={at} />
    </span>
  );
}
