import { type CostSample, CostSamples } from '../../across/costs.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';

export async function readCostSamples(trx: Queries, agents: string[]): Promise<CostSample[]> {
  const rows = await inBatches([...new Set(agents)], (batch) =>
    trx.selectFrom('cost_samples').selectAll().where('agent', 'in', batch).execute(),
  );
  return rows.map((row) => ({ ...row, amounts: JSON.parse(row.amounts) }));
}

export async function extendCostSamples(trx: Queries, added: CostSample[]): Promise<void> {
  const agents = added.map(({ agent }) => agent);
  const samples = new CostSamples([...(await readCostSamples(trx, agents)), ...added]);
  await inBatches(samples.all, (batch) =>
    trx
      .insertInto('cost_samples')
      .values(batch.map((sample) => ({ ...sample, amounts: JSON.stringify(sample.amounts) })))
      .onConflict((conflict) =>
        conflict.columns(['agent', 'currency']).doUpdateSet(({ ref }) => ({ amounts: ref('excluded.amounts') })),
      )
      .execute(),
  );
}
