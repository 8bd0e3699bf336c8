import type { Turn } from './turn.ts';

/** A turn as JSON, a step at a time, since with its messages it may be far larger than what is stored. */
export function* turnJson({ steps, ...head }: Turn): Generator<string> {
  yield `${JSON.stringify(head).slice(0, -1)},"steps":[`;
  for (const [index, step] of steps.entries()) yield (index > 0 ? ',' : '') + JSON.stringify(step);
  yield ']}';
}
