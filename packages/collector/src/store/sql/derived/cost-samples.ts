import { storedId } from '../../../model/stored-id.ts';
import type { Finding, Turn } from '../../../model/turn.ts';
import { mayBeUnusual, type UsualCost, unusualCost } from '../../../pipeline/findings/unusual-cost.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';

const SAMPLE_TURNS = 101;

interface Sample {
  agent: string;
  currency: string;
  amounts: number[];
}

const agentOf = (turn: Turn): string => storedId(turn.agent ?? '');

function usualOf({ currency, amounts }: Sample): UsualCost {
  const sorted = Float64Array.from(amounts).sort();
  const percentile = (share: number): number => sorted[Math.floor(share * sorted.length)] ?? 0;
  return { currency, median: percentile(0.5), high: percentile(0.95), turns: sorted.length };
}

/** Judges each turn's cost against its agent's latest turns. Those marked `isNew` then join the sample. */
export async function settleCosts(
  trx: Queries,
  turns: { key: number; turn: Turn; isNew: boolean }[],
): Promise<Map<number, Finding[]>> {
  const rows = await inBatches([...new Set(turns.map(({ turn }) => agentOf(turn)))], (batch) =>
    trx.selectFrom('cost_samples').selectAll().where('agent', 'in', batch).execute(),
  );
  const samples = new Map<string, Sample>(
    rows.map((row) => [`${row.currency} ${row.agent}`, { ...row, amounts: JSON.parse(row.amounts) }]),
  );
  const changed = new Set<Sample>();
  const findings = new Map<number, Finding[]>();
  for (const { key, turn, isNew } of turns) {
    const agent = agentOf(turn);
    const usual = Object.entries(turn.cost).flatMap(([currency, amount]) => {
      const sample = samples.get(`${storedId(currency)} ${agent}`) ?? {
        agent,
        currency: storedId(currency),
        amounts: [],
      };
      const before = mayBeUnusual(amount, sample.amounts) ? usualOf(sample) : [];
      if (isNew) {
        if (sample.amounts.push(Number(amount.toPrecision(4))) > SAMPLE_TURNS) sample.amounts.shift();
        samples.set(`${sample.currency} ${agent}`, sample);
        changed.add(sample);
      }
      return before;
    });
    findings.set(key, unusualCost(turn, usual));
  }
  await inBatches([...changed], (batch) =>
    trx
      .insertInto('cost_samples')
      .values(batch.map((sample) => ({ ...sample, amounts: JSON.stringify(sample.amounts) })))
      .onConflict((conflict) =>
        conflict.columns(['agent', 'currency']).doUpdateSet(({ ref }) => ({ amounts: ref('excluded.amounts') })),
      )
      .execute(),
  );
  return findings;
}
