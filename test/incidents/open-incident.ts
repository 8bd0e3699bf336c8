import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import type { TestCollector } from '../support/collector.ts';
import { newTurn } from '../support/otlp.ts';

/** Records a turn in which a refund is judged and runs, and opens an incident on its session. */
export async function openWith(collector: TestCollector, { input = 'Refund it', outcome = 'allow', ...options } = {}) {
  const turn = newTurn(options);
  const call = { 'gen_ai.tool.call.id': 'call-1' };
  const [verdict, tool] = [turn.verdict(outcome, { tool: 'refund' }, call), turn.tool('refund', {}, call)];
  await collector.send([verdict, tool, turn.root(input)]);
  const incident = await collector.post('incidents', { sessionId: turn.session });
  const path = `incidents/${incident.id}`;
  return {
    incident,
    traceId: turn.traceId,
    verdictId: verdict.spanId,
    toolId: tool.spanId,
    change: (fields) => collector.post(path, fields, 'PATCH'),
    pin: (stepId, note = undefined) => collector.post(`${path}/pins/${turn.traceId}/${stepId}`, { note }, 'PUT'),
  };
}

/** The audit log, oldest first, as pairs of action and details. */
export async function auditOf(location: string) {
  const db = await openDatabase(location);
  const rows = await db.read.selectFrom('audit_log').selectAll().orderBy('id').execute();
  await db.close();
  return rows.map(({ action, details }) => [action, JSON.parse(details)]);
}
