export const percentile = (values: number[], percent: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length * percent) / 100)] ?? NaN;

export const median = (values: number[]): number => percentile(values, 50);

export async function elapsedMs(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

export async function medianMs(work: () => Promise<unknown>, runs = 21): Promise<number> {
  const times: number[] = [];
  while (times.length < runs) times.push(await elapsedMs(work));
  return median(times);
}

/** Prints one figure, beside its target if it has one. */
export function report(name: string, value: number, unit: string, target: { max?: number; min?: number } = {}): void {
  const { max, min } = target;
  const figure = `${value.toLocaleString('en', { maximumSignificantDigits: 3 })}${unit}`;
  const isMet = value <= (max ?? Infinity) && value >= (min ?? -Infinity);
  const bound = max === undefined ? `at least ${min}` : `at most ${max}`;
  const verdict = (max ?? min) === undefined ? '' : `${isMet ? 'ok' : 'MISSED'} (${bound}${unit})`;
  console.log(`${name.padEnd(60)} ${figure.padStart(16)}  ${verdict}`.trimEnd());
}
