import { storedId } from '../../model/stored-id.ts';
import type { Finding, Turn } from '../../model/turn.ts';
import { mayBeUnusual, type UsualCost, unusualCost } from '../../pipeline/findings/unusual-cost.ts';

const SAMPLE_TURNS = 101;

/** The costs of an agent's latest turns in one currency, oldest first. */
export interface CostSample {
  agent: string;
  currency: string;
  amounts: number[];
}

export const agentOf = (turn: Turn): string => storedId(turn.agent ?? '');

export class CostSamples {
  readonly #samples = new Map<string, CostSample>();

  constructor(samples: CostSample[] = []) {
    for (const sample of samples) this.add(sample);
  }

  get all(): CostSample[] {
    return [...this.#samples.values()];
  }

  amountsOf(agent: string, currency: string): number[] {
    return this.#samples.get(`${currency} ${agent}`)?.amounts ?? [];
  }

  add({ agent, currency, amounts }: CostSample): void {
    const key = `${currency} ${agent}`;
    const sample = this.#samples.get(key) ?? { agent, currency, amounts: [] };
    this.#samples.set(key, sample);
    for (const amount of amounts) if (sample.amounts.push(amount) > SAMPLE_TURNS) sample.amounts.shift();
  }
}

function usualOf(currency: string, amounts: number[]): UsualCost {
  const sorted = Float64Array.from(amounts).sort();
  const percentile = (share: number): number => sorted[Math.floor(share * sorted.length)] ?? 0;
  return { currency, median: percentile(0.5), high: percentile(0.95), turns: sorted.length };
}

/** Judges each turn's cost against its agent's latest turns. Those marked `isNew` then join the sample, as `added`. */
export function judgeCosts(
  turns: { key: number; turn: Turn; isNew: boolean }[],
  stored: CostSample[],
): { findings: Map<number, Finding[]>; added: CostSample[] } {
  const [samples, added] = [new CostSamples(stored), new CostSamples()];
  const findings = new Map<number, Finding[]>();
  for (const { key, turn, isNew } of turns) {
    const agent = agentOf(turn);
    const usual = Object.entries(turn.cost).flatMap(([name, amount]) => {
      const currency = storedId(name);
      const before = samples.amountsOf(agent, currency);
      const judged = mayBeUnusual(amount, before) ? usualOf(currency, before) : [];
      if (isNew) {
        const sample = { agent, currency, amounts: [Number(amount.toPrecision(4))] };
        samples.add(sample);
        added.add(sample);
      }
      return judged;
    });
    findings.set(key, unusualCost(turn, usual));
  }
  return { findings, added: added.all };
}
