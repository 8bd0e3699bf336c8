import type { Stake } from '@navlog/sdk/conventions';
import type { Step } from '../../../model/step.ts';
import { stakeIn } from '../../dialects/conventions/stake.ts';
import type { SpanNode } from '../nodes/span-node.ts';
import type { Attempt } from './attempt.ts';

/** Gives each verdict the money at stake: what its own span says, or else its call's span or another verdict on the call. */
export function settleStakes(nodes: readonly SpanNode[], attempts: readonly Attempt[]): void {
  let stated: Map<Step | null | undefined, Stake> | undefined;
  for (const node of nodes) {
    const { step, reading } = node;
    if (!step || (reading.role !== 'verdict' && reading.role !== 'tool')) continue;
    const stake = stakeIn(node.attributes);
    if (stake === null) node.reading = { warning: 'unknown_value', ...reading };
    if (!stake) continue;
    stated ??= new Map();
    stated.set(step, stake);
    if (step.kind === 'verdict') step.stake = stake;
  }
  if (!stated) return;
  for (const { tool, pause, verdicts } of attempts) {
    const shared = stated.get(tool) ?? stated.get(pause?.step) ?? verdicts.find(({ stake }) => stake)?.stake;
    if (!shared) continue;
    // A verdict on the call's result comes after the money has moved.
    for (const verdict of verdicts) if (verdict.stage !== 'output') verdict.stake ??= shared;
  }
}
