import { type BacktestReport, CHANGE_KINDS, type Change, type Comparison } from '../features/backtest/api.ts';
import type { Config } from '../host/config.ts';

const HEADINGS = {
  blocked: 'Newly blocked',
  escalated: 'Newly sent to a person',
  allowed: 'Newly allowed',
  undetermined: 'Undetermined',
  unchanged: 'Unchanged',
};
const BEFORE = { allow: 'allowed', deny: 'blocked', escalate: 'sent to a person', unchecked: 'unchecked' };

const number = (value: number): string => value.toLocaleString('en');
const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

function summaryLines({ counts, autonomy }: Comparison): string[] {
  const lines = [...CHANGE_KINDS, 'unchanged' as const].map(
    (kind) => `  ${HEADINGS[kind].padEnd(24)}${number(counts[kind]).padStart(9)}`,
  );
  if (!autonomy) return lines;
  const after = [...new Set([autonomy.after, autonomy.afterAtMost].map(percent))].join(' to ');
  return [...lines, '', `  Autonomy rate: ${percent(autonomy.before)} before, ${after} after`];
}

function changeLines({ stage, tool, before, rule, fault, count, examples }: Change, viewerUrl: string): string[] {
  const cause = fault ? `${rule}, which could not be evaluated` : rule;
  const listed = examples.flatMap(({ sessionId, traceId, stepId, at, preview }) => [
    `    ${at.slice(0, 16)}Z  ${preview ?? '(not recorded)'}`,
    `      ${viewerUrl}/sessions/${encodeURIComponent(sessionId)}?${new URLSearchParams({ turn: traceId, step: stepId })}`,
  ]);
  return [
    `  ${number(count)} × ${tool ?? stage} (was ${BEFORE[before]}), now by ${cause}`,
    ...(examples[0] ? [`    ${examples[0].reason}`] : []),
    ...listed,
    ...(examples.length > 0 && count > examples.length ? [`    and ${number(count - examples.length)} more`] : []),
  ];
}

function detailLines({ changes }: Comparison, viewerUrl: string): string[] {
  return [...Map.groupBy(changes, ({ kind }) => kind)].flatMap(([kind, ofKind]) => [
    '',
    HEADINGS[kind],
    ...ofKind.flatMap((change) => changeLines(change, viewerUrl)),
  ]);
}

/** A back-test's report for a terminal. The lines hold text from traces. */
export function reportLines(report: BacktestReport, config: Config): string[] {
  const viewerUrl = config.public_url ?? `http://127.0.0.1:${config.port}${config.base_path}`;
  const { version, checks, calls, uncheckedCalls, session } = report;
  const scope = `Checks: ${number(checks)}. Tool calls among them: ${number(calls)}, of which ${number(uncheckedCalls)} had no verdict.`;
  return [
    `Policy ${version}`,
    ...(checks === 0
      ? ['Nothing recorded in this period can be judged by it. Try a longer --since.']
      : [scope, '', ...summaryLines(report), ...detailLines(report, viewerUrl)]),
    ...(session ? ['', `Session ${session.id}`, ...summaryLines(session), ...detailLines(session, viewerUrl)] : []),
  ];
}
