import type { Order } from '../shop/shop.ts';
import { SPLIT_REFUND } from '../story-ids.ts';
import type { Exchange, Scene } from './visit.ts';

const FAULTS: [en: string, zh: string][] = [
  ['The milk frother is missing', '奶泡器没有发'],
  ['The water tank is cracked', '水箱有裂纹'],
  ['The grinder is too loud', '磨豆声音太大'],
  ['The case is scratched', '外壳有划痕'],
];

/** One of several claims on one order. Each is as large as may pass with no approval, and has a session to itself. */
export function claimPart({ t }: Scene, { id }: Order, part: number): Exchange {
  const { amount } = SPLIT_REFUND;
  const [en, zh] = FAULTS[part] as [string, string];
  return {
    taskType: 'refund',
    input: t(
      `${en} on ${id}. I'll keep it for ¥${amount} back.`,
      `订单 ${id} 的咖啡机${zh}，不退货了，退我 ${amount} 元就行`,
    ),
    async script(agent) {
      await agent.use('lookup_order', { order: id });
      await agent.use('refund', { order: id, amount, to: 'original_payment' });
      return agent.say(t(`I have refunded ¥${amount}.`, `已为您退款 ${amount} 元。`));
    },
  };
}
