import { setImmediate } from 'node:timers/promises';
import { turn } from '@navlog/sdk';
import { Agent } from './agent/agent.ts';
import { FINDING_STORIES, STORIES } from './story-ids.ts';
import { EVENTS } from './timeline.ts';
import type { Visit } from './visits/visit.ts';
import type { World } from './world.ts';

const TYPING_MS = 35_000;

export async function playVisit(
  world: World,
  { session, atMs, site, agent: name, customer, exchanges }: Visit,
): Promise<void> {
  const agent = new Agent(world, name, site);
  const who = { session, agent: name, user: customer.id, identity: { tier: customer.tier } };
  const tags = {
    channel: site === 'phone-desk' ? 'phone' : customer.language === 'zh' ? 'wechat' : 'web',
    release: world.timeline.shareAt(atMs) < EVENTS.modelChanges ? '2.3' : '2.4',
  };
  // The help centre's agent has no role of its own.
  const role = name === 'help-centre' ? 'shopping' : undefined;
  world.timeline.jumpTo(atMs);
  for (const { input, taskType, script } of exchanges) {
    agent.hear(input);
    const answer = turn({ ...who, role, input, taskType, tags }, async () => await script(agent));
    if (session === STORIES.killedTurn) return await setImmediate();
    try {
      agent.answered(await answer);
    } catch (error) {
      if (session !== FINDING_STORIES.no_answer) throw error;
    }
    world.timeline.pass(world.random.around(TYPING_MS));
  }
}
