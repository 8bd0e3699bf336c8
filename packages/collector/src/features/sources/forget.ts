import { eachRow } from '../../host/each-row.ts';
import type { Forgetter } from '../../host/forgetter.ts';
import { deleteSource, keeping, readSources, sourceTables, writeSource } from './source-rows.ts';

export const forgetSources: Forgetter = {
  name: 'sources',
  /** It counts the sources that are named by the value. The others only lose what points at erased traces. */
  async erase(trx, { traceIds, holdsValue }, dryRun) {
    const erased = new Set(traceIds);
    let named = 0;
    for (const source of await readSources(trx)) {
      const isNamed = holdsValue !== null && [source.service, source.scope].some(holdsValue);
      if (isNamed) named++;
      if (dryRun) continue;
      const rest = isNamed ? undefined : keeping(source, (id) => !erased.has(id));
      if (!rest) await deleteSource(trx, source);
      else if (rest !== source) await writeSource(trx, rest);
    }
    return named;
  },
  async expire(trx, cutoffMs) {
    const silent = sourceTables(trx).deleteFrom('sources').where('last_ms', '<', cutoffMs);
    return (await silent.returning('last_ms').execute()).length;
  },
  /** A source whose name today's rules would change starts afresh under its new one. */
  async redact({ db, redactor }) {
    const renamed = (await readSources(db.read)).filter(
      ({ service, scope }) => redactor.attribute('service.name', service) !== service || redactor.text(scope) !== scope,
    );
    await eachRow(db, renamed, deleteSource);
  },
};
