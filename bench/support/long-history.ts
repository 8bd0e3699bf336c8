import { Origins } from '@navlog/sdk/origins';
import type { EarlierCall } from '@navlog/sdk/policy';

export interface LongHistory {
  origins: Origins;
  calls: EarlierCall[];
  turns: number;
}

const WORDS = (
  'the parcel was left at a depot while our courier waited for payment of customs and the buyer asked whether any refund ' +
  'could reach her account before delivery since prices changed during holiday week although support promised nothing'
).split(' ');
const CHINESE = '包裹 仓库 快递员 等待 付款 海关 买家 询问 退款 账户 送达 之前 价格 假期 客服 承诺 发票 地址'.split(
  ' ',
);

/** Well spread, and the same in every run. */
const scatter = (n: number): number => Math.imul(n ^ (n >>> 7), 0x9e3779b1) >>> 4;

export const orderOf = (turn: number): string =>
  `ORD-${scatter(turn + 1)
    .toString(36)
    .toUpperCase()}`;
export const accountOf = (turn: number): string => `62220${String(scatter(turn + 7)).padStart(11, '0')}`;
export const emailOf = (turn: number): string => `billing.${scatter(turn + 3).toString(36)}@vendor.example`;
export const amountOf = (turn: number): number => 1000.25 + turn * 7;

function prose(words: string[], gap: string, seed: number, count: number): string {
  return Array.from({ length: count }, (_, n) => {
    const pick = scatter(seed * 1000 + n);
    return n % 17 === 16 ? ` ${pick % 900} ` : words[pick % words.length];
  }).join(gap);
}

/** English, Chinese and JSON. In each turn the user names an order, a trusted tool an amount, and a page an account and an address. */
export function longHistory(bytes: number): LongHistory {
  const session: LongHistory = { origins: new Origins(), calls: [], turns: 0 };
  let size = 0;
  const counted = (text: string): string => {
    size += Buffer.byteLength(text);
    return text;
  };
  const call = (tool: string, args: object, result: string): void => {
    const source = { from: 'tool', via: 'result', name: tool, untrusted: false, place: null } as const;
    session.origins.add(source, counted(result), [JSON.stringify(args)]);
    session.calls.push({ tool, args });
  };
  session.origins.add({ from: 'system', place: null }, counted(prose(WORDS, ' ', 0, 600)));
  for (; size < bytes; session.turns++) {
    const turn = session.turns;
    const order = orderOf(turn);
    const request = turn % 2 ? `Please cancel ${order} and pay me back` : `请取消订单${order}并退款`;
    session.origins.add({ from: 'user', place: null }, counted(request));
    const items = Array.from({ length: 12 }, (_, n) => ({
      sku: `SKU-${scatter(turn * 50 + n) % 100_000}`,
      title: prose(n % 2 ? WORDS : CHINESE, ' ', turn + n, 4),
      price: (scatter(turn + n) % 90_000) / 100,
      shipped: `2026-${10 + (n % 3)}-${10 + (turn % 18)}`,
    }));
    call('lookup_order', { order }, JSON.stringify({ order, total: amountOf(turn), items }));
    const page = `${prose(WORDS, ' ', turn, 250)} Pay ${accountOf(turn)} or write to ${emailOf(turn)}. ${prose(CHINESE, '', turn, 220)}`;
    call('read_page', { url: `https://vendor.example/help/${turn}` }, page);
    session.origins.addWords(
      counted(`${prose(WORDS, ' ', turn + 9, 40)} ${order} ${prose(CHINESE, '', turn + 9, 30)}`),
    );
  }
  return session;
}
