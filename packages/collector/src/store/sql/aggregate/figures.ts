import { type Field, listOf, READERS } from '../../../model/field-values.ts';
import type { Measure } from '../../aggregation.ts';
import { PerShape } from './per-shape.ts';
import type { Shape, Shapes } from './shapes.ts';

/** One number that each part of a grouping has: a measure, or its share for one value of `per`. */
export interface Figure {
  id: number;
  name: string;
  take: Extract<Measure['take'], string> | 'percentiles';
  percentiles: Record<string, number>;
  perValue: string | undefined;
  /** It is no sum, and so is worked out from the rows themselves. */
  isListed: boolean;
  /** Its place among the numbers of a part. */
  at: number;
}

/** The figures that a shape adds to. */
export interface Fed {
  summed: Figure[];
  listed: Figure[];
  /** Names them all. Empty when there is none. */
  key: string;
}

export function valuesOf(field: Field, shape: Shape): readonly (string | null)[] {
  if (shape.of === 'stakes' && field === 'currency') return [shape.currency];
  const { labels, check, call } = READERS[field];
  const values = shape.of === 'turns' ? labels?.(shape) : shape.of === 'calls' ? call?.(shape) : check?.(shape);
  if (values === undefined) throw new Error(`${shape.of} have no ${field}`);
  return listOf(values);
}

const LISTED: Figure['take'][] = ['turns', 'sessions', 'actions', 'amount', 'percentiles'];

interface Plan {
  name: string;
  measure: Measure;
  conditions: [Field, readonly (string | null)[]][];
  figures: Map<string | undefined, Figure>;
}

/** Finds the figures that each shape adds to, and numbers them as it meets them. */
export class Figures {
  readonly all: Figure[] = [];
  /** The numbers of a new part. */
  readonly blank: number[] = [];
  readonly fed: PerShape<Fed>;
  readonly #plans: Plan[];

  constructor(measures: Record<string, Measure>, shapes: Shapes) {
    this.fed = new PerShape(shapes, (shape) => this.#fedBy(shape));
    this.#plans = Object.entries(measures).map(([name, measure]) => {
      if (measure.take === 'amount' && measure.per !== 'currency' && measure.only?.currency?.length !== 1)
        throw new Error(`${name} would add up different currencies`);
      const conditions = Object.entries(measure.only ?? {}) as Plan['conditions'];
      return { name, measure, conditions, figures: new Map() };
    });
    for (const plan of this.#plans) if (!plan.measure.per) this.#figure(plan, undefined);
  }

  #fedBy(shape: Shape): Fed {
    const figures: Figure[] = [];
    for (const plan of this.#plans) {
      const { of, per, only } = plan.measure;
      if (of !== shape.of) continue;
      if (!plan.conditions.every(([field, wanted]) => valuesOf(field, shape).some((value) => wanted.includes(value))))
        continue;
      if (!per) figures.push(this.#figure(plan, undefined));
      else
        for (const value of valuesOf(per, shape))
          if (value !== null && (only?.[per]?.includes(value) ?? true)) figures.push(this.#figure(plan, value));
    }
    return {
      summed: figures.filter(({ isListed }) => !isListed),
      listed: figures.filter(({ isListed }) => isListed),
      key: figures.map(({ id }) => id).join(),
    };
  }

  #figure({ name, measure: { take }, figures }: Plan, perValue: string | undefined): Figure {
    let figure = figures.get(perValue);
    if (!figure) {
      const [kind, percentiles] = typeof take === 'string' ? [take, {}] : (['percentiles', take.percentiles] as const);
      const isListed = LISTED.includes(kind);
      figure = {
        id: this.all.length,
        name,
        take: kind,
        percentiles,
        perValue,
        isListed,
        at: isListed ? -1 : this.blank.push(Number.NaN) - 1,
      };
      this.all.push(figure);
      figures.set(perValue, figure);
    }
    return figure;
  }
}
