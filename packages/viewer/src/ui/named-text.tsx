import type { DimensionKey } from '@navlog/collector/dimensions';
import type { JSX } from 'preact';
import { displayName } from './display-names.ts';
import { ExactText } from './exact-text.tsx';

/** A value exactly as it was recorded, after what the dashboard calls it, unless that differs only in case. */
export function NamedText({ of, text, inert }: { of: DimensionKey; text: string; inert?: boolean }): JSX.Element {
  const given = displayName(of, text);
  const name = given?.toLowerCase() === text.toLowerCase() ? undefined : given;
  return (
    <>
      {name && <bdi>{name} </bdi>}
      <span class={name && 'muted'}>
        <ExactText text={text} inert={inert} />
      </span>
    </>
  );
}
