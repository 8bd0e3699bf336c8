import { eachRow } from '../../host/each-row.ts';
import type { Forgetter } from '../../host/forgetter.ts';
import { redactJsonFields } from '../../pipeline/redact/redact-fields.ts';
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
    async redact({ db, redactor }) {
      const marks = await withFeedback(db.read).selectFrom('wrong_blocks').selectAll().execute();
      await eachRow(db, marks, (trx, { check_facts, ...mark }) =>
        withFeedback(trx)
          .updateTable('wrong_blocks')
          .set({ check_facts: redactJsonFields(check_facts, redactor) })
          .where((eb) => eb.and(mark))
          .execute(),
      );
    },
  },
];
