import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toIso } from './clock.ts';

test('a time is written as `Date` writes it, whatever was written before', () => {
  const start = fc.integer({ min: 0, max: Date.UTC(9998, 0) });
  const steps = fc.array(fc.constantFrom(0.4, 1, 999, 60_000, 3_600_000, 86_399_999), { minLength: 10 });
  fc.assert(
    fc.property(start, steps, (startMs, stepsMs) => {
      let ms = startMs;
      for (const stepMs of stepsMs) {
        ms += stepMs;
        expect(toIso(ms)).toBe(new Date(ms).toISOString());
      }
    }),
    { seed: 1 },
  );
});
