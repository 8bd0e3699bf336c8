import {
  type BacktestReport,
  CHANGE_KINDS,
  type Change,
  type Comparison,
  type Differences,
} from '../features/backtest/api.ts';
import type { Config } from '../host/config.ts';

const HEADINGS = {
  blocked: 'Newly blocked',
  escalated: 'Newly sent to a person',
  allowed: 'Newly allowed',
  undetermined: 'Undetermined',
  unchanged: 'Unchanged',
};
const BEFORE = {
  allow: 'allowed',
  deny: 'blocked',
  escalate: 'sent to a person',
  unchecked: 'unchecked',
  undetermined: 'undetermined',
};
const NOW = { blocked: 'blocked', escalated: 'sent to a person', allowed: 'allowed', undetermined: 'undetermined' };

const number = (value: number): string => value.toLocaleString('en');
const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
const range = (least: number, most = least): string => [...new Set([least, most].map(percent))].join(' to ');

function summaryLines({ counts, autonomy }: Comparison): string[] {
  const lines = [...CHANGE_KINDS, 'unchanged' as const].map(
    (kind) => `  ${HEADINGS[kind].padEnd(24)}${number(counts[kind]).padStart(9)}`,
  );
  if (!autonomy) return lines;
  const [before, after] = [range(autonomy.before, autonomy.beforeAtMost), range(autonomy.after, autonomy.afterAtMost)];
  return [...lines, '', `  Autonomy rate: ${before} before, ${after} after`];
}

function changeLines(
  { stage, tool, before, rule, fault, count, examples }: Change,
  viewerUrl: string,
  link = ', now by',
): string[] {
  const cause = fault ? `${rule}, which could not be evaluated` : rule;
  const listed = examples.flatMap(({ sessionId, traceId, stepId, at, preview }) => [
    `    ${at.slice(0, 16)}Z  ${preview ?? '(not recorded)'}`,
    `      ${viewerUrl}/sessions/${encodeURIComponent(sessionId)}?${new URLSearchParams({ turn: traceId, step: stepId })}`,
  ]);
  return [
    `  ${number(count)} × ${tool ?? stage} (was ${BEFORE[before]})${link} ${cause}`,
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

function driftLines({ counts, changes }: Differences, baseline: string, viewerUrl: string): string[] {
  const total = CHANGE_KINDS.reduce((sum, kind) => sum + counts[kind], 0);
  if (total === 0) return [];
  return [
    '',
    `Not from the edit: ${number(total)} that another version judged, or none, and that ${baseline} too may judge otherwise`,
    ...changes.flatMap((change) => changeLines(change, viewerUrl, `, now ${NOW[change.kind]} by`)),
  ];
}

const othersLine = ({ blocked, escalated, undetermined }: Differences['counts']): string =>
  `Other sessions: ${number(blocked)} newly blocked, ${number(escalated)} newly sent to a person, ${number(undetermined)} undetermined.`;

/** A back-test's report for a terminal. The lines hold text from traces. */
export function reportLines(report: BacktestReport, config: Config): string[] {
  const viewerUrl = config.public_url ?? `http://127.0.0.1:${config.port}${config.base_path}`;
  const { version, baseline, drift, checks, calls, uncheckedCalls, session, otherSessions, untested } = report;
  const scope = `Checks: ${number(checks)}. Tool calls among them: ${number(calls)}, of which ${number(uncheckedCalls)} had no verdict.`;
  return [
    `Policy ${version}`,
    `Compared with ${baseline ? `version ${baseline.version}` : 'what was recorded'}. Choose another with --baseline.`,
    ...(untested.length > 0
      ? [`Not tested: ${untested.join(', ')}. The figures leave out what these settings would change.`]
      : []),
    ...(checks === 0
      ? ['Nothing recorded in this period can be judged by it. Try a longer --since.']
      : [scope, '', ...summaryLines(report), ...detailLines(report, viewerUrl)]),
    ...(baseline && drift ? driftLines(drift, baseline.version, viewerUrl) : []),
    ...(session
      ? [
          '',
          `Session ${session.id}`,
          'Compared with what was recorded.',
          ...summaryLines(session),
          ...detailLines(session, viewerUrl),
          ...(otherSessions ? ['', othersLine(otherSessions)] : []),
        ]
      : []),
  ];
}
