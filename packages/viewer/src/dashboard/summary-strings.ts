import type { ComponentChildren } from 'preact';
import { defineStrings } from '../i18n/define-strings.ts';
import { formatNumber as n, plural } from '../i18n/format.ts';

type Text = ComponentChildren;

export const summaryText = defineStrings({
  en: {
    deny: (count: number) => `blocked ${plural(count, 'action')}`,
    escalate: (count: number) => `sent ${n(count)} to a person`,
    escalateAlone: (count: number) => `sent ${plural(count, 'action')} to a person`,
    worth: {
      deny: (count: number, money: string) => `blocked ${plural(count, 'action')} worth ${money}`,
      escalate: (count: number, money: string) => `sent ${plural(count, 'action')} worth ${money} to a person`,
      would_block: (count: number, money: string) => `${plural(count, 'action')} worth ${money}`,
    },
    tries: (count: number) => `${n(count)} tries`,
    someWorth: (count: number, money: string) => `${n(count)} of them worth ${money}`,
    aside: (parts: string[]) => ` (${parts.join('; ')})`,
    handled: (turns: number, isFiltered: boolean) =>
      isFiltered
        ? `In the ${plural(turns, 'request')} that ${turns === 1 ? 'meets' : 'meet'} these filters, `
        : `Across ${plural(turns, 'request')}, `,
    counting: 'Counting only the checks that meet these filters, ',
    stopped: (first: Text, second: Text): Text[] => ['the boundaries ', first, second && ' and ', second, '.'],
    nothing: 'the boundaries stopped nothing.',
    unchecked: 'no action was checked.',
    met: (checks: number, turns: number, all: number) =>
      `${plural(checks, 'check')} ${checks === 1 ? 'meets' : 'meet'} these filters, in ${n(turns)} of ${plural(all, 'request')}.`,
    noneMet: 'No check meets these filters.',
    share: (now: string) => `${now} of requests were intercepted`,
    shareOf: (now: string, all: number) => `${now} of ${plural(all, 'request')} had such an interception`,
    more: (before: string) => `, up from ${before} in the period before.`,
    fewer: (before: string) => `, down from ${before} in the period before.`,
    same: ', about the same as in the period before.',
    end: '.',
    unfair: (day: string) => `There is no fair comparison with the period before, as recording began on ${day}.`,
    leader: (rule: string, count: number, isAmong: boolean) =>
      `The busiest rule ${isAmong ? 'under these filters ' : ''}was “${rule}”, with ${plural(count, 'interception')}.`,
    would_block: (count: number) => plural(count, 'action'),
    trial: (actions: string, isMore: boolean) =>
      `Rules on trial would ${isMore ? 'also ' : ''}have intercepted ${actions}.`,
    gap: ' ',
  },
  zh: {
    deny: (count) => `阻止了 ${n(count)} 次操作`,
    escalate: (count) => `转人工 ${n(count)} 次`,
    escalateAlone: (count) => `将 ${n(count)} 次操作转给了人工`,
    worth: {
      deny: (count, money) => `阻止了 ${n(count)} 次操作，涉及金额 ${money}`,
      escalate: (count, money) => `将 ${n(count)} 次操作转给了人工，涉及金额 ${money}`,
      would_block: (count, money) => `${n(count)} 次操作，涉及金额 ${money}`,
    },
    tries: (count) => `连同重试共 ${n(count)} 次`,
    someWorth: (count, money) => `其中 ${n(count)} 次涉及金额 ${money}`,
    aside: (parts) => `（${parts.join('；')}）`,
    handled: (turns, isFiltered) => `在${isFiltered ? '符合筛选条件的' : ''} ${n(turns)} 次请求中，`,
    counting: '只看符合筛选条件的检查，',
    stopped: (first, second) => ['边界', first, second && '，', second, '。'],
    nothing: '边界没有拦截任何操作。',
    unchecked: '没有任何操作经过检查。',
    met: (checks, turns, all) => `${n(checks)} 次检查符合筛选条件，来自 ${n(all)} 次请求中的 ${n(turns)} 次。`,
    noneMet: '没有符合筛选条件的检查。',
    share: (now) => `${now} 的请求被拦截`,
    shareOf: (now, all) => `${n(all)} 次请求中，${now} 出现了此类拦截`,
    more: (before) => `，高于上期的 ${before}。`,
    fewer: (before) => `，低于上期的 ${before}。`,
    same: '，与上期基本持平。',
    end: '。',
    unfair: (day) => `记录始于 ${day}，无法与上期公平对比。`,
    leader: (rule, count, isAmong) =>
      `${isAmong ? '当前筛选下，' : ''}触发最多的规则是“${rule}”，共拦截 ${n(count)} 次。`,
    would_block: (count) => `${n(count)} 次操作`,
    trial: (actions, isMore) => `试运行中的规则本会${isMore ? '再' : ''}拦截 ${actions}。`,
    gap: '',
  },
});
