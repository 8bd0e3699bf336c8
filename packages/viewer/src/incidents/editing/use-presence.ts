import { signal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Field, keyOf } from './field.ts';

const inSight = signal<string[]>([]);
const wanted = signal<string | undefined>(undefined);

export const isInSight = (field: Field): boolean => inSight.value.includes(keyOf(field));

/** Gives a field the focus, now or when it is next drawn. */
export function focusField(field: Field): void {
  wanted.value = keyOf(field);
}

/** Ties the element around a field to `isInSight` and `focusField`. */
export function usePresence(field: Field): RefObject<HTMLDivElement | null> {
  const key = keyOf(field);
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    function show(isShown: boolean): void {
      inSight.value = inSight.value.filter((other) => other !== key).concat(isShown ? key : []);
    }
    // A field that shows only its edge may hide what it says of a failure.
    const observer = new IntersectionObserver((entries) => show((entries.at(-1)?.intersectionRatio ?? 0) >= 0.9), {
      threshold: 0.9,
    });
    observer.observe(element.current as Element);
    return () => {
      observer.disconnect();
      show(false);
    };
  }, [key]);

  const isWanted = wanted.value === key;
  useLayoutEffect(() => {
    if (!isWanted) return;
    wanted.value = undefined;
    element.current?.querySelector<HTMLElement>('input, textarea')?.focus();
    element.current?.scrollIntoView({ block: 'nearest' });
  }, [isWanted]);
  return element;
}
