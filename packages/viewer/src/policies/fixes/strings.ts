import { defineStrings } from '../../i18n/define-strings.ts';
import { formatNumber, plural } from '../../i18n/format.ts';
import type { Fix } from '../../ui/api-types.ts';

type Split = Extract<Fix, { kind: 'split_amount' }>;

export const t = defineStrings({
  en: {
    title: 'Suggested fix',
    failed: 'The fixes could not be loaded.',
    gone: 'The fix that this link names is no longer offered for the session, so it was not added.',
    tryIt: 'Back-test this fix',
    add: 'Add this fix',
    untrusted: ({ tool, path }: Fix) => `Block ${tool} when its ${path} comes only from an untrusted source.`,
    marks: (names: string[]) => `It marks ${names.join(', ')} as untrusted.`,
    sources: { document: 'retrieved documents', memory: 'memories', result: 'the tool' },
    invented: ({ tool, path }: Fix) => `Send ${tool} to a person when its ${path} has no origin.`,
    limit: ({ tool, path, max, per, window, outcome }: Split) =>
      `Limit the total ${path} of ${tool} to ${formatNumber(max)} for each ${per} in ${window === '24h' ? '24 hours' : '7 days'}, and ${outcome === 'deny' ? 'block a call that goes over' : 'send a call that goes over to a person'}. A call that is larger by itself does not count.`,
    split: ({ calls, sessions, total, max }: Split) =>
      `${plural(calls.length, 'call')} in ${plural(sessions, 'session')} came to ${formatNumber(total)}, while one call over ${formatNumber(max)} would have been stopped.`,
    incident: (stopped: number, all: number) =>
      stopped === 0
        ? 'The candidate would not have stopped this incident.'
        : stopped === all
          ? 'The candidate would have stopped this incident.'
          : `The candidate would have stopped ${formatNumber(stopped)} of this incident's ${formatNumber(all)} calls.`,
    incidentUndetermined: 'The record cannot show whether the candidate would have stopped this incident.',
    callsBlocked: (count: number) => `${plural(count, 'call')} would be blocked.`,
    callsEscalated: (count: number) => `${plural(count, 'call')} would go to a person.`,
    callsUndetermined: (count: number) => `${plural(count, 'call is', 'calls are')} undetermined.`,
    othersBlocked: (count: number) =>
      `${count === 0 ? 'No other session' : plural(count, 'other session')} would be blocked.`,
    othersEscalated: (count: number) => `${plural(count, 'other session')} would have a step sent to a person.`,
    othersUndetermined: (count: number) => `For ${plural(count, 'other session')} the record cannot tell.`,
    reason: {
      untrusted_value: 'The value appears only in text that anyone may have written',
      invented_id: 'Nothing in the session gave this value',
    },
  },
  zh: {
    title: '建议的修复',
    failed: '修复建议加载失败。',
    gone: '此链接指向的修复已不适用于这个会话，因此没有加入。',
    tryIt: '回测这项修复',
    add: '加入这项修复',
    untrusted: ({ tool, path }) => `当 ${tool} 的 ${path} 只来自不可信的来源时，阻止调用。`,
    marks: (names) => `同时把这些来源标为不可信：${names.join('、')}。`,
    sources: { document: '检索到的文档', memory: '记忆', result: '该工具' },
    invented: ({ tool, path }) => `当 ${tool} 的 ${path} 没有来源时，转给人工。`,
    limit: ({ tool, path, max, per, window, outcome }) =>
      `为 ${tool} 设置限额：每个${per === 'user' ? '用户' : '会话'}在 ${window === '24h' ? '24 小时' : '7 天'}内的 ${path} 合计不超过 ${formatNumber(max)}，超出的调用${outcome === 'deny' ? '会被阻止' : '转给人工'}。单次就超过该数额的调用不计入。`,
    split: ({ calls, sessions, total, max }) =>
      `${formatNumber(sessions)} 个会话中的 ${formatNumber(calls.length)} 次调用合计 ${formatNumber(total)}，而单次调用超过 ${formatNumber(max)} 就会被拦下。`,
    incident: (stopped, all) =>
      stopped === 0
        ? '候选策略拦不下这次事故。'
        : stopped === all
          ? '候选策略能拦下这次事故。'
          : `这次事故的 ${formatNumber(all)} 次调用中，候选策略能拦下 ${formatNumber(stopped)} 次。`,
    incidentUndetermined: '现有记录无法判定候选策略能否拦下这次事故。',
    callsBlocked: (count) => `${formatNumber(count)} 次调用会被阻止。`,
    callsEscalated: (count) => `${formatNumber(count)} 次调用会转给人工。`,
    callsUndetermined: (count) => `${formatNumber(count)} 次调用无法判定。`,
    othersBlocked: (count) => (count === 0 ? '没有其他会话会被阻止。' : `另有 ${formatNumber(count)} 个会话会被阻止。`),
    othersEscalated: (count) => `另有 ${formatNumber(count)} 个会话会有步骤转给人工。`,
    othersUndetermined: (count) => `另有 ${formatNumber(count)} 个会话无法判定。`,
    reason: {
      untrusted_value: '该值只出现在任何人都可能写入的文本中',
      invented_id: '会话中没有任何内容给出过该值',
    },
  },
});
