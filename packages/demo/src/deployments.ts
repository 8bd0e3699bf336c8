import type { InitOptions, Ticket } from '@navlog/sdk';
import { decide } from './agent/approvers.ts';
import type { Site } from './agent/profiles.ts';
import { OWN_MODEL } from './agent/profiles.ts';
import { STORIES } from './story-ids.ts';
import { EVENTS } from './timeline.ts';
import type { Visit } from './visits/visit.ts';
import type { World } from './world.ts';

// These paths hold from this folder, and from the bundle in packages/collector/dist.
export const POLICY_URL = new URL('../../demo/navlog.policy.yaml', import.meta.url);
export const PREVIOUS_POLICY_URL = new URL('../../demo/previous.policy.yaml', import.meta.url);

/** One run of a service, from `init` to `shutdown`. */
export interface Deployment {
  options: InitOptions;
  visits: Visit[];
}

/** In the order in which they are played. The last leaves its tickets in `tickets`. */
export function deploymentsOf(world: World, visits: Visit[], tickets: Ticket[]): Deployment[] {
  const { shop, timeline } = world;
  const guard: InitOptions = {
    agent: 'support',
    environment: 'production',
    policy: POLICY_URL,
    functions: { ownsOrder: (user: string, order: string) => shop.order(order)?.customer.id === user },
    prices: { models: [{ model: OWN_MODEL, currency: 'CNY', input: 0, output: 0 }] },
  };
  const staffed: InitOptions = { ...guard, approve: (question) => decide(world, question) };
  const previous = { ...staffed, policy: PREVIOUS_POLICY_URL };
  const at = (site: Site): Visit[] => visits.filter((visit) => visit.site === site).sort((a, b) => a.atMs - b.atMs);
  const early = ({ atMs }: Visit): boolean => timeline.shareAt(atMs) < EVENTS.policyChanges;
  const killed = ({ session }: Visit): boolean => session === STORIES.killedTurn;

  const deployments: Deployment[] = [
    { options: previous, visits: at('production').filter(early) },
    { options: staffed, visits: at('production').filter((visit) => !early(visit) && !killed(visit)) },
    { options: { ...staffed, environment: 'staging' }, visits: at('staging') },
    // Its process is only said to die. Under the policy, a timeout would fire later and end the turn after all.
    { options: { agent: 'support', environment: 'production' }, visits: visits.filter(killed) },
    { options: { agent: 'phone-desk', environment: 'production' }, visits: at('phone-desk') },
    { options: { ...guard, onTicket: (ticket) => tickets.push(ticket) }, visits: at('inbox') },
  ];
  return deployments.filter((deployment) => deployment.visits.length > 0);
}
