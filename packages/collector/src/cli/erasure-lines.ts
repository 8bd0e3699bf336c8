import type { ErasureCounts, ErasureJob, ErasureReport, ErasureWait } from '../features/forget/api.ts';
import { terminalText } from '../model/terminal-text.ts';
import { describeObstacle } from '../store/database/obstacle.ts';

export function describeCounts({ sessions, turns, spans, related }: ErasureCounts): string {
  const counts = Object.entries({ sessions, turns, spans, ...related });
  return counts.map(([name, count]) => `${name}: ${count}`).join(', ');
}

export function previewLines(preview: ErasureReport): string[] {
  const unlisted = preview.sessions - preview.sessionIds.length;
  return [
    `To erase: ${describeCounts(preview)}`,
    ...preview.sessionIds.map((id) => `  ${terminalText(id)}`),
    ...(unlisted > 0 ? [`  and ${unlisted} more`] : []),
  ];
}

function describeWait({ reason, detail }: ErasureWait): string {
  if (reason === 'key') return `the redaction key ${detail}`;
  return reason === 'retry' ? `another try after an error: ${detail}` : describeObstacle({ reason, detail });
}

export function describeState({ state, searched, waitingFor }: ErasureJob): string {
  if (waitingFor) return `waiting for ${terminalText(describeWait(waitingFor))}`;
  return {
    searching: searched > 0 ? `searching (${Math.floor(100 * searched)}%)` : 'searching',
    clearing: 'rewriting the database so that no copy is left',
    done: 'done',
    failed: 'failed, because its key was lost. Erase again',
  }[state];
}

export const jobLine = (job: ErasureJob): string =>
  `${job.id}  ${job.requestedAt}  ${job.kind}  ${terminalText(job.actor)}  ${describeCounts(job)}  ${describeState(job)}`;

export const leftoverWarnings = ({ lostKeys, keptIn = [] }: ErasureCounts): string[] => [
  ...lostKeys.map((fingerprint) => `The key ${fingerprint} is lost, so what it turned into markers is not found.`),
  ...keptIn.map(
    (policy) =>
      `The value stays in the managed policy of ${terminalText(policy)}, which is in use. Take it out of the policy and its cases, publish, and erase again.`,
  ),
];
