import { setImmediate } from 'node:timers/promises';
import { flush, init, resume, shutdown, type Ticket } from '@navlog/sdk';
import type { ToolName } from './agent/tools.ts';
import { deploymentsOf } from './deployments.ts';
import { playVisit } from './play-visit.ts';
import { everydayVisits } from './visits/everyday.ts';
import { storyVisits } from './visits/stories.ts';
import type { Visit } from './visits/visit.ts';
import { World } from './world.ts';

export interface DemoOptions {
  endpoint: string;
  token?: string | undefined;
  /** 30 by default. */
  days?: number | undefined;
  /** 2,400 by default. The stories are always told, and take about 40 of them. */
  turns?: number | undefined;
  /** When the period ends. */
  nowMs?: number | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
  /** Until this aborts, the agent stays behind to carry out what a person approves in the inbox. */
  stayUntil?: AbortSignal | undefined;
}

const VISITS_PER_BREATH = 10;
const VISITS_PER_FLUSH = 400;
const PATIENCE = { timeoutMs: 60_000 };

const turnsIn = (visits: Visit[]): number => visits.reduce((sum, { exchanges }) => sum + exchanges.length, 0);

/** Plays an invented shop's agents through the SDK, which it has to itself meanwhile. Resolves once all is stored. */
export async function runDemo(options: DemoOptions): Promise<{ turns: number; sessions: number }> {
  const { endpoint, token, days = 30, turns = 2400, nowMs = Date.now(), onProgress, stayUntil } = options;
  if (!(days >= 1)) throw new RangeError(`The demo needs at least one day, not ${days}.`);
  const world = new World(nowMs, days);
  const stories = storyVisits(world);
  const visits = [...stories, ...everydayVisits(world, turns - turnsIn(stories))];
  const total = turnsIn(visits);
  const tickets: Ticket[] = [];
  const deliver = async (): Promise<void> => {
    if (!(await flush(PATIENCE))) throw new Error(`The demo's turns did not all reach ${endpoint}.`);
  };

  let done = 0;
  try {
    for (const deployment of deploymentsOf(world, visits, tickets)) {
      await shutdown();
      world.timeline.jumpTo(deployment.visits[0]?.atMs ?? nowMs);
      await init({
        ...deployment.options,
        endpoint,
        token,
        clock: world.timeline.clock,
        capture: true,
        globalTracing: false,
      });
      for (const [index, visit] of deployment.visits.entries()) {
        await playVisit(world, visit);
        done += visit.exchanges.length;
        onProgress?.(done, total);
        // The turns never wait for anything real, so the exporter has to be given its chance.
        if ((index + 1) % VISITS_PER_BREATH === 0) await setImmediate();
        if ((index + 1) % VISITS_PER_FLUSH === 0) await deliver();
      }
      await deliver();
    }
  } catch (error) {
    await shutdown({ timeoutMs: 0 });
    throw error;
  }
  if (stayUntil) void carryOut(world, tickets, stayUntil);
  else await shutdown();
  return { turns: total, sessions: visits.length };
}

async function carryOut(world: World, tickets: Ticket[], signal: AbortSignal): Promise<void> {
  world.timeline.followRealTime();
  const run = (ticket: Ticket): Promise<object> => world.tools[ticket.tool as ToolName](JSON.parse(ticket.arguments));
  await Promise.allSettled(tickets.map((ticket) => resume(ticket, () => run(ticket), { wait: true, signal })));
  await shutdown();
}
