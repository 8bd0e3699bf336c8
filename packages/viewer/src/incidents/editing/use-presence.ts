import { signal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Field, keyOf } from './field.ts';

/** For each field that is drawn, whether it is in sight. */
const drawn = signal<Record<string, boolean | undefined>>({});
const wanted = signal<string | undefined>(undefined);

export const isDrawn = (field: Field): boolean => drawn.value[keyOf(field)] !== undefined;
export const isInSight = (field: Field): boolean => drawn.value[keyOf(field)] === true;

/** Gives a field the focus, now or when it is next drawn. */
export function focusField(field: Field): void {
  wanted.value = keyOf(field);
}

/** Ties the element around a field to the functions above. Its last child, which tells of a failure, is what must be in sight. */
export function usePresence(field: Field): RefObject<HTMLDivElement | null> {
  const key = keyOf(field);
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    function show(isShown: boolean | undefined): void {
      drawn.value = { ...drawn.value, [key]: isShown };
    }
    const observer = new IntersectionObserver((entries) => show(entries.at(-1)?.isIntersecting), {
      rootMargin: '-24px 0px',
    });
    show(true);
    observer.observe(element.current?.lastElementChild as Element);
    return () => {
      observer.disconnect();
      show(undefined);
    };
  }, [key]);

  const isWanted = wanted.value === key;
  useLayoutEffect(() => {
    if (!isWanted) return;
    wanted.value = undefined;
    element.current?.querySelector<HTMLElement>('input, textarea')?.focus();
    element.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  }, [isWanted]);
  return element;
}
