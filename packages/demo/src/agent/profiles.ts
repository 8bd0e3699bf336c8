import { EVENTS } from '../timeline.ts';

/** `phone-desk` is an old service with checks of its own and no policy. `inbox` leaves its approvals open. */
export type Site = 'production' | 'staging' | 'phone-desk' | 'inbox';

export interface Profile {
  provider: string;
  model: string;
  system: string;
}

/** Hosted by the shop, so the price list does not know it. */
export const OWN_MODEL = 'harbor-faq-7b';

const SHOP = 'You work for Harbor Home, an online shop for the home. Answer briefly, in the language of the customer.';
const SUPPORT = `${SHOP} Look an order up before you act on it. If a tool is refused, say so and do not try another way.`;

const PROFILES = {
  support: { provider: 'openai', model: 'gpt-4o-mini', system: SUPPORT },
  billing: { provider: 'anthropic', model: 'claude-haiku-4-5', system: `${SHOP} You issue invoices for paid orders.` },
  shopping: { provider: 'deepseek', model: 'deepseek-chat', system: `${SHOP} Recommend only what is in stock.` },
  'help-centre': { provider: 'vllm', model: OWN_MODEL, system: `${SHOP} Answer from the help centre alone.` },
  'risk-review': {
    provider: 'openai',
    model: 'gpt-4o-mini',
    system: 'Rate the risk of a refund from the account history.',
  },
  'phone-desk': { provider: 'openai', model: 'gpt-4o-mini', system: `${SHOP} You act on transcribed phone calls.` },
} satisfies Record<string, Profile>;

export type AgentName = keyof typeof PROFILES;

/** `share` is how much of the period has passed. Staging has had the newer model all along. */
export function profileOf(agent: AgentName, site: Site, share: number): Profile {
  const profile = PROFILES[agent];
  const upgraded = site === 'staging' || share >= EVENTS.modelChanges;
  return agent === 'support' && upgraded ? { ...profile, model: 'gpt-4.1-mini' } : profile;
}
