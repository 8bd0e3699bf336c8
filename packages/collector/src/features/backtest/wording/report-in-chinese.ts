import { reasonIn } from '../../../model/reasons.ts';
import type { BacktestReport, Differences } from '../api.ts';

function translate<Part extends Differences>(part: Part): Part {
  const changes = part.changes.map((change) => ({
    ...change,
    examples: change.examples.map((example) => ({ ...example, reason: reasonIn('zh', example.reason) })),
  }));
  return { ...part, changes };
}

/** Translates the reasons that the evaluator gave. Those that the policy's author wrote stay as they are. */
export function reportInChinese({ drift, session, ...report }: BacktestReport): BacktestReport {
  return { ...translate(report), drift: drift && translate(drift), session: session && translate(session) };
}
