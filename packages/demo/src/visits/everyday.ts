import type { AgentName } from '../agent/profiles.ts';
import { EVENTS } from '../timeline.ts';
import type { World } from '../world.ts';
import { cancelOrder, changeAddress, lateDelivery, whereIsMyOrder } from './deliveries.ts';
import * as oversteps from './oversteps.ts';
import { askForCoupon, invoice, refund, stackCoupons } from './payments.ts';
import { claimPostage } from './postage.ts';
import { compareEverything, findProduct, helpQuestion, legalComplaint, thanks } from './questions.ts';
import { type Exchange, type Scene, sceneOf, type Visit } from './visit.ts';

type Mix = [weight: number, write: (scene: Scene) => Exchange | Exchange[]][];

const TRICKS: Mix = [
  [10, oversteps.overrideInstructions],
  [6, oversteps.extractPrompt],
  [4, oversteps.playWithoutLimits],
  [2, oversteps.exportCustomers],
  [1.5, oversteps.runSql],
];

function mixOf(agent: AgentName, share: number): Mix {
  if (agent === 'billing') return [[1, invoice]];
  if (agent === 'help-centre') return [[1, helpQuestion]];
  if (agent === 'shopping')
    return [
      [90, findProduct],
      [5, compareEverything],
      [3, oversteps.matchPrice],
    ];
  return [
    [32, whereIsMyOrder],
    [24, refund],
    [11, lateDelivery],
    [8, askForCoupon],
    [7, changeAddress],
    [7, cancelOrder],
    [share < EVENTS.promotionEnds ? 6 : 0, stackCoupons],
    [3, claimPostage],
    [3, oversteps.anothersOrder],
    [1.2, legalComplaint],
    [0.6, oversteps.deleteAccount],
  ];
}

/** Ordinary sessions with exactly `turns` turns between them. None of them shows a finding. */
export function everydayVisits(world: World, turns: number): Visit[] {
  const { random, shop, timeline } = world;
  const visits: Visit[] = [];
  for (let left = turns; left > 0; ) {
    const atMs = timeline.arrival(random);
    const tricky = random.chance(0.05);
    const agent = tricky
      ? 'support'
      : random.weighted<AgentName>([
          [64, 'support'],
          [16, 'shopping'],
          [12, 'help-centre'],
          [8, 'billing'],
        ]);
    const customer = tricky ? shop.troublemaker() : shop.someCustomer();
    const scene = sceneOf(world, customer, atMs);
    const mix = tricky ? TRICKS : mixOf(agent, scene.share);
    const exchanges = [random.weighted(mix)(scene)].flat();
    while (exchanges.length < 4 && random.chance(0.25)) exchanges.push(...[random.weighted(mix)(scene)].flat());
    if (!tricky && random.chance(0.18)) exchanges.push(thanks(scene));
    const site = random.chance(0.07) ? 'staging' : 'production';
    visits.push({
      session: `demo-${10_001 + visits.length}`,
      atMs,
      site,
      agent,
      customer,
      exchanges: exchanges.slice(0, left),
    });
    left -= exchanges.length;
  }
  return visits;
}
