import type { RunningAgents } from '../../ui/api-types.ts';
import { agentsUnder, processesOf } from '../running/following.ts';
import type { Intent } from './intent.ts';
import type { Standing } from './standing.ts';
import { t } from './strings.ts';

interface Circumstances extends Pick<Intent, 'action'> {
  standing: Standing;
  running: RunningAgents | undefined;
  functions: string[];
  savesCases: boolean;
  /** It enforces the text that is on trial. */
  isOfTrial: boolean;
}

/** What else the change does, or fails to do. */
export function warningsOf({
  standing: { policy },
  action,
  running,
  functions,
  savesCases,
  isOfTrial,
}: Circumstances): string[] {
  const agents = running ? agentsUnder(running, policy) : [];
  const hasGateway = agents.some(({ followers }) => followers.some(({ kind }) => kind === 'gateway'));
  const { enforced, trial, proposal } = policy;
  return [
    running && processesOf(agents) === 0 && t.unfollowedHint,
    hasGateway && functions.length > 0 && t.gatewayLacks(functions),
    isOfTrial && trial && enforced && enforced.at > trial.at && t.trialIsOlder(enforced.version, enforced.actor),
    action === 'trial' && trial && t.replacesTrial(trial.version),
    (action === 'enforce' || action === 'roll_back') &&
      proposal &&
      t.replacesProposal(proposal.version, proposal.actor),
    savesCases && t.savesCases,
  ].flatMap((warning) => warning || []);
}
