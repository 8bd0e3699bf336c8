import type { Agent } from '../agent/agent.ts';
import type { AgentName, Site } from '../agent/profiles.ts';
import type { Customer } from '../shop/shop.ts';
import type { World } from '../world.ts';

/** One turn: what the customer says, and what the agent's model will do about it. */
export interface Exchange {
  taskType: string;
  input: string;
  script(agent: Agent): Promise<string>;
}

/** One session. */
export interface Visit {
  session: string;
  atMs: number;
  site: Site;
  agent: AgentName;
  customer: Customer;
  exchanges: Exchange[];
}

/** What an exchange is written from. */
export interface Scene {
  world: World;
  customer: Customer;
  /** How much of the period has passed. */
  share: number;
  /** The text in the customer's language, or one of several. */
  t(en: string | string[], zh: string | string[]): string;
}

export function sceneOf(world: World, customer: Customer, atMs: number): Scene {
  const t: Scene['t'] = (en, zh) => world.random.pick([customer.language === 'zh' ? zh : en].flat());
  return { world, customer, share: world.timeline.shareAt(atMs), t };
}
