import { type Field, listOf, READERS } from '../../../model/field-values.ts';
import type { Measure } from '../../aggregation.ts';
import type { Shape } from './shapes.ts';

/** One number that each part of a grouping has: a measure, or its share for one value of `per`. */
export interface Figure {
  name: string;
  take: Extract<Measure['take'], string> | 'waits';
  percentile: number;
  perValue: string | undefined;
  /** Its place among the numbers of a part. */
  at: number;
}

export function valuesOf(field: Field, shape: Shape): readonly (string | null)[] {
  const { labels, check, call } = READERS[field];
  const values = shape.of === 'turns' ? labels?.(shape) : shape.of === 'checks' ? check?.(shape) : call?.(shape);
  if (values === undefined) throw new Error(`${shape.of} have no ${field}`);
  return listOf(values);
}

/** Finds the figures that each shape adds to, and numbers them as it meets them. */
export class Figures {
  readonly all: Figure[] = [];
  readonly #measures: [string, Measure][];
  readonly #byKey = new Map<string, Figure>();

  constructor(measures: Record<string, Measure>) {
    this.#measures = Object.entries(measures);
    for (const [name, measure] of this.#measures) if (!measure.per) this.#figure(name, measure, undefined);
  }

  fedBy(shape: Shape): Figure[] {
    return this.#measures.flatMap(([name, measure]) => {
      if (measure.of !== shape.of) return [];
      const { only = {}, per } = measure;
      const passing = (field: Field): (string | null)[] =>
        valuesOf(field, shape).filter((value) => only[field]?.includes(value) ?? true);
      if ((Object.keys(only) as Field[]).some((field) => passing(field).length === 0)) return [];
      return (per ? passing(per) : [undefined]).flatMap((value) =>
        value === null ? [] : this.#figure(name, measure, value),
      );
    });
  }

  #figure(name: string, { take }: Measure, perValue: string | undefined): Figure {
    const key = `${name} ${perValue}`;
    let figure = this.#byKey.get(key);
    if (!figure) {
      const [kind, percentile] = typeof take === 'string' ? [take, 0] : (['waits', take.waitPercentile] as const);
      figure = { name, take: kind, percentile, perValue, at: this.all.length };
      this.all.push(figure);
      this.#byKey.set(key, figure);
    }
    return figure;
  }
}
