import type { Money } from '@navlog/sdk/config';
import { Info } from 'luxon';
import { moneyText } from '../../../host/money-text.ts';
import type { Language, Wording } from '../../../model/wording.ts';

const number = (value: number): string => value.toLocaleString('en', { maximumFractionDigits: 1 });
const percent = (part: number, whole: number): string => `${number((100 * part) / whole)}%`;
export const plural = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

/** To the minute, and never less than one. A single day reads better as 24 hours. */
function duration(ms: number, units: [days: string, hours: string, minutes: string]): string {
  const minutes = Math.max(1, Math.round(ms / 60_000));
  const days = minutes < 2 * 1440 ? 0 : Math.floor(minutes / 1440);
  const amounts = [days, Math.floor(minutes / 60) - 24 * days, minutes % 60];
  return amounts.flatMap((amount, index) => (amount > 0 ? `${amount} ${units[index]}` : [])).join(' ');
}

const enTime = (ms: number): string => duration(ms, ['d', 'h', 'min']);
const zhTime = (ms: number): string => duration(ms, ['天', '小时', '分钟']);

const en = {
  labelled: (label: string, value: string): string => `${label}: ${value}`,
  filtered: (condition: string, parts: string[]): string => `${condition} (${parts.join(', ')})`,
  count: (turns: number, ms: number): string => `${plural(turns, 'request')} or more in ${enTime(ms)}`,
  rate: (share: number, sample: number, ms: number): string =>
    `${share}% or more of at least ${plural(sample, 'request')} in ${enTime(ms)}`,
  spike: (factor: number, turns: number, ms: number): string =>
    `${factor} times the usual level, and ${plural(turns, 'request')} or more, in ${enTime(ms)}`,
  any: 'Any request',
  budget: (daily: Money, tz: string): string => `Over ${moneyText(daily)} in a day, ${tz} time`,
  silence: (ms: number): string => `No activity for ${enTime(ms)}`,
  weekly: (day: number, time: string, tz: string): string =>
    `Every ${Info.weekdays('long', { locale: 'en' })[day]} at ${time}, ${tz} time`,

  lastWindow: (ms: number): string => `in the last ${enTime(ms)}`,
  earlierWindow: (ms: number, agoMs: number): string => `in the ${enTime(ms)} that ended ${enTime(agoMs)} ago`,
  countReading: (turns: number, span: string): string => `${plural(turns, 'request')} ${span}`,
  rateReading: (turns: number, sample: number, span: string): string =>
    sample > 0
      ? `${percent(turns, sample)}: ${number(turns)} of ${plural(sample, 'request')} ${span}`
      : `No requests ${span}`,
  spikeReading: (turns: number, usual: number | null, span: string): string =>
    `${plural(turns, 'request')} ${span}; ${usual === null ? 'the usual level is not known yet' : `usually ${number(usual)}`}`,
  anyReading: (turns: number): string => `Seen in ${plural(turns, 'request')}`,
  budgetReading: (spent: Money, day: string, uncounted: number): string =>
    `${moneyText(spent)} spent on ${day}${uncounted > 0 ? `, besides ${plural(uncounted, 'call')} with no price in ${spent.currency}` : ''}`,
  silenceReading: (ms: number | null): string => {
    if (ms === null) return 'No activity for a day or more';
    return ms < 60_000 ? 'Active just now' : `Last active ${enTime(ms)} ago`;
  },

  firing: 'Navlog alert',
  resolved: 'Navlog alert resolved',
  condition: 'Condition',
  lasted: (ms: number): string => `It fired ${enTime(ms)} earlier.`,
  ruleRemoved: 'Its rule was removed from the config.',
  approval: 'Navlog: an action is waiting for approval',
  doubt: {
    untrusted: 'One of its values appears only in an untrusted source, and the user never said it.',
    invented: 'One of its ids has no origin: no user, prompt or tool gave it.',
  },
  expires: (ms: number): string => `It is refused unless someone approves it within ${enTime(ms)}.`,
  test: 'Navlog test message',
  testBody: 'This channel works. No alert is firing because of this message.',
  openSessions: 'Open the sessions',
  openApproval: 'Review the request',
  openAlerts: 'Open the alerts page',
};

const zh: typeof en = {
  labelled: (label, value) => `${label}：${value}`,
  filtered: (condition, parts) => `${condition}（${parts.join('，')}）`,
  count: (turns, ms) => `${zhTime(ms)}内达到 ${number(turns)} 次请求`,
  rate: (share, sample, ms) => `${zhTime(ms)}内占比达到 ${share}%，且样本不少于 ${number(sample)} 次请求`,
  spike: (factor, turns, ms) => `${zhTime(ms)}内达到平时的 ${factor} 倍，且不少于 ${number(turns)} 次请求`,
  any: '出现任意一次请求',
  budget: (daily, tz) => `单日费用超过 ${moneyText(daily)}，按 ${tz} 时区计`,
  silence: (ms) => `连续 ${zhTime(ms)}没有活动`,
  weekly: (day, time, tz) => `每${Info.weekdays('short', { locale: 'zh' })[day]} ${time}，按 ${tz} 时区计`,

  lastWindow: (ms) => `最近 ${zhTime(ms)}内`,
  earlierWindow: (ms, agoMs) => `截至 ${zhTime(agoMs)}前的 ${zhTime(ms)}内`,
  countReading: (turns, span) => `${span}有 ${number(turns)} 次请求`,
  rateReading: (turns, sample, span) =>
    sample > 0
      ? `${span}占 ${percent(turns, sample)}：${number(sample)} 次请求中有 ${number(turns)} 次`
      : `${span}没有请求`,
  spikeReading: (turns, usual, span) =>
    `${span}有 ${number(turns)} 次请求，${usual === null ? '平时水平尚不可知' : `平时为 ${number(usual)} 次`}`,
  anyReading: (turns) => `出现了 ${number(turns)} 次请求`,
  budgetReading: (spent, day, uncounted) =>
    `${day} 已花费 ${moneyText(spent)}${uncounted > 0 ? `，另有 ${number(uncounted)} 次调用没有 ${spent.currency} 价格` : ''}`,
  silenceReading: (ms) => {
    if (ms === null) return '至少一天没有活动';
    return ms < 60_000 ? '刚刚有活动' : `上次活动在 ${zhTime(ms)}前`;
  },

  firing: 'Navlog 告警',
  resolved: 'Navlog 告警已恢复',
  condition: '条件',
  lasted: (ms) => `告警持续了 ${zhTime(ms)}。`,
  ruleRemoved: '该规则已从配置中移除。',
  approval: 'Navlog：有一项操作等待审批',
  doubt: {
    untrusted: '其中有值只出现在不可信的来源中，用户从未说过。',
    invented: '其中有标识没有来源，用户、提示词和工具都没有给出过它。',
  },
  expires: (ms) => `${zhTime(ms)}内无人批准，该操作将被拒绝。`,
  test: 'Navlog 测试消息',
  testBody: '此渠道工作正常。这条消息不代表有告警。',
  openSessions: '查看会话',
  openApproval: '前往审批',
  openAlerts: '打开告警页面',
};

export const PHRASES: Record<Language, typeof en> = { en, zh };

export function inBoth(write: (say: typeof en, language: Language) => string): Wording {
  return { en: write(en, 'en'), zh: write(zh, 'zh') };
}
