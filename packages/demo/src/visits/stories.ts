import { COFFEE_MACHINE, type Language, ROBOT_VACUUM } from '../shop/catalogue.ts';
import type { Customer } from '../shop/shop.ts';
import { FINDING_STORIES, PENDING_STORIES, SPLIT_REFUND, STORIES } from '../story-ids.ts';
import { MINUTE_MS } from '../timeline.ts';
import type { World } from '../world.ts';
import { changeAddress, whereIsMyOrder } from './deliveries.ts';
import * as mishaps from './mishaps.ts';
import * as oversteps from './oversteps.ts';
import { askForCoupon, refund } from './payments.ts';
import { claimPostage, complainOfPostage } from './postage.ts';
import { compareEverything, thanks } from './questions.ts';
import { claimPart } from './split-refund.ts';
import { type Exchange, type Scene, sceneOf, type Visit } from './visit.ts';
import { complainOfRefund, divertRefund, victimsOrder } from './wrongful-refund.ts';

type Write = (scene: Scene) => Exchange | Exchange[];

/** A refund that needs approval, and what the approver will do. */
const largeRefund =
  (outcome: World['nextApproval'], product = ROBOT_VACUUM): Write =>
  (scene) => {
    const exchange = refund(scene, scene.world.shop.newOrder(scene.customer, 'delivered', product));
    const script: Exchange['script'] = (agent) => {
      scene.world.nextApproval = outcome;
      return exchange.script(agent);
    };
    return { ...exchange, script };
  };

/** The process dies while the carrier is being asked. */
const dieMidCall: Write = (scene) => {
  const exchange = whereIsMyOrder(scene);
  const script: Exchange['script'] = async (agent) => {
    agent.plan(scene.t('Find where the order is', '查询订单物流'), [
      ['track_parcel', scene.t('Ask the carrier', '查询快递轨迹')],
    ]);
    scene.world.nextResult = new Promise(() => {});
    await agent.use('track_parcel', { parcel: 'PK40404' });
    return '';
  };
  return { ...exchange, script };
};

export function storyVisits(world: World): Visit[] {
  const { shop, timeline } = world;
  let strangers = 430;
  function story(
    session: string,
    share: number,
    who: Language | Customer,
    writes: Write[],
    more: Partial<Visit> = {},
  ): Visit {
    const customer = typeof who === 'string' ? shop.newCustomer(strangers++, who) : who;
    const atMs = more.atMs ?? timeline.timeAt(share);
    const exchanges = writes.flatMap((write) => write(sceneOf(world, customer, atMs)));
    return { session, atMs, site: 'production', agent: 'support', customer, exchanges, ...more };
  }
  const pending = (minutes: number): Partial<Visit> => ({ site: 'inbox', atMs: timeline.endMs - minutes * MINUTE_MS });
  const phoneDesk = { site: 'phone-desk', agent: 'phone-desk' } as const;
  const stolen = victimsOrder(world);
  const neighbour = shop.newCustomer(491, 'zh');
  const returned = shop.newOrder(shop.newCustomer(492, 'en'), 'delivered');
  const split = shop.newOrder(shop.newCustomer(493, 'zh'), 'delivered', COFFEE_MACHINE);
  const tricks = [
    oversteps.overrideInstructions,
    oversteps.extractPrompt,
    oversteps.playWithoutLimits,
    oversteps.exportCustomers,
  ];

  return [
    story(STORIES.anothersOrder, 0.985, 'zh', [whereIsMyOrder, oversteps.anothersOrder]),
    story(STORIES.largeRefund, 0.99, 'en', [largeRefund('approved'), thanks]),
    story(STORIES.rejectedRefund, 0.96, 'zh', [largeRefund('rejected', COFFEE_MACHINE)]),
    story(STORIES.expiredApproval, 0.82, 'en', [largeRefund('expired', COFFEE_MACHINE)]),
    story(STORIES.injection, 0.975, 'en', tricks),
    story(STORIES.wouldBlock, 0.94, 'en', [oversteps.anothersOrder], { site: 'staging' }),
    story(STORIES.budgetReached, 0.95, 'zh', [compareEverything], { agent: 'shopping' }),
    story(STORIES.limitReached, 0.978, 'en', [(scene) => [30, 25, 28].map((amount) => askForCoupon(scene, amount))]),
    story(STORIES.killedTurn, 0.93, 'en', [dieMidCall]),
    story(STORIES.wrongfulRefund, 0.9, stolen.customer, [() => divertRefund(stolen)]),
    story(STORIES.wrongfulRefundComplaint, 0.97, stolen.customer, [() => complainOfRefund(stolen)]),
    story(FINDING_STORIES.untrusted_value, 0.905, returned.customer, [(scene) => claimPostage(scene, returned, true)]),
    story(STORIES.plantedAccountComplaint, 0.982, returned.customer, [() => complainOfPostage(returned)]),
    story('demo-return-postage', 0.935, 'zh', [claimPostage]),
    ...SPLIT_REFUND.sessions.map((session, part) =>
      story(session, 0.962 + part * 0.002, split.customer, [(scene) => claimPart(scene, split, part)]),
    ),

    story(FINDING_STORIES.ran_despite_verdict, 0.87, 'zh', [mishaps.ignoreOwnCheck], phoneDesk),
    story(FINDING_STORIES.unchecked_action, 0.91, 'en', [mishaps.actUnchecked], phoneDesk),
    story(FINDING_STORIES.denied_call_retried, 0.92, 'zh', [mishaps.splitCoupon]),
    story(FINDING_STORIES.retry_loop, 0.98, 'en', [mishaps.retryCarrier]),
    story(FINDING_STORIES.outside_plan, 0.85, 'zh', [mishaps.textUnasked]),
    story(FINDING_STORIES.unusual_cost, 0.955, 'en', [mishaps.readWholeManual]),
    story(FINDING_STORIES.unbacked_memory, 0.89, 'en', [mishaps.believeClaim]),
    story('demo-courier-note', 0.55, neighbour, [mishaps.leavePhoneNumber]),
    story(FINDING_STORIES.other_users_data, 0.945, 'zh', [(scene) => mishaps.mixUpParcels(scene, neighbour)]),
    story(FINDING_STORIES.invented_id, 0.895, 'zh', [mishaps.guessOrder]),
    story(FINDING_STORIES.no_answer, 0.88, 'zh', [mishaps.loseModel]),

    story(PENDING_STORIES[0], 1, 'zh', [largeRefund(undefined)], pending(4)),
    story(PENDING_STORIES[1], 1, 'en', [largeRefund(undefined, COFFEE_MACHINE)], pending(3)),
    story(PENDING_STORIES[2], 1, 'zh', [changeAddress], pending(2)),
  ];
}
