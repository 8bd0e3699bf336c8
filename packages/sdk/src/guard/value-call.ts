import type { ValuedCall } from '../record/gate/gate.ts';
import type { Scope } from '../record/steps/scope.ts';
import type { Stake } from '../support/read-stake.ts';
import { safely, warnOnce } from '../warn.ts';
import type { Setup } from './setup.ts';
import { snapshotArguments } from './snapshot.ts';
import { contextOf } from './verdicts.ts';

/** What the policy says is at stake in a verdict's call. Undefined when it says nothing, and null when that is unknown. */
export function valueCall(setup: Setup, scope: Scope, call: ValuedCall): Stake | null | undefined {
  const { tool, stage, callId, arguments: given } = call;
  const value = tool === undefined ? undefined : setup.policy.tool(tool, undefined)?.value;
  // A tool that is kept from a provider was never called, and a result is judged after the money has moved.
  if (!value || stage === 'output' || (given === undefined && callId === undefined)) return undefined;
  const stake = safely('the value of a call', () =>
    value({ stage: 'tool', tool, args: snapshotArguments(given).value, context: contextOf(setup, scope) }),
  );
  if (stake) return stake;
  warnOnce(
    `value of ${tool}`,
    `The policy's value for ${tool} gave no clear amount and currency for a call, so its money at stake is unknown. The verdict stands.`,
  );
  return null;
}
