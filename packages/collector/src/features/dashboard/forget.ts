import type { Forgetter } from '../../host/forgetter.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import { withFeedback } from './feedback/wrong-blocks.ts';

export const forgetFeedback: Forgetter[] = [
  {
    name: 'wrong-block marks',
    async erase(trx, { traceIds }, dryRun) {
      const marks = withFeedback(trx);
      const rows = await inBatches(traceIds, (batch) =>
        dryRun
          ? marks.selectFrom('wrong_blocks').select('step_id').where('trace_id', 'in', batch).execute()
          : marks.deleteFrom('wrong_blocks').where('trace_id', 'in', batch).returning('step_id').execute(),
      );
      return rows.length;
    },
  },
];
