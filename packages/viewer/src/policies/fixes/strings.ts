import { defineStrings } from '../../i18n/define-strings.ts';
import { formatNumber, plural } from '../../i18n/format.ts';
import type { Fix } from '../../ui/api-types.ts';

type Split = Extract<Fix, { kind: 'split_amount' }>;

export const t = defineStrings({
  en: {
    title: 'Suggested fix',
    tryIt: 'Back-test this fix',
    add: 'Add this fix',
    untrusted: ({ tool, path }: Fix) => `Block ${tool} when its ${path} comes only from an untrusted source.`,
    marks: (names: string[]) => `It marks ${names.join(', ')} as untrusted.`,
    sources: { document: 'retrieved documents', memory: 'memories', result: 'the tool' },
    invented: ({ tool, path }: Fix) => `Send ${tool} to a person when its ${path} has no origin.`,
    limit: ({ tool, path, max, per, window }: Split) =>
      `Limit the total ${path} of ${tool} to ${formatNumber(max)} for each ${per} in ${window === '24h' ? '24 hours' : '7 days'}.`,
    split: ({ calls, sessions, total, max }: Split) =>
      `${plural(calls.length, 'call')} in ${plural(sessions, 'session')} came to ${formatNumber(total)}, while one call over ${formatNumber(max)} would have been stopped.`,
    reason: {
      untrusted_value: 'The value appears only in text that anyone may have written',
      invented_id: 'Nothing in the session gave this value',
    },
  },
  zh: {
    title: '建议的修复',
    tryIt: '回测这项修复',
    add: '加入这项修复',
    untrusted: ({ tool, path }) => `当 ${tool} 的 ${path} 只来自不可信的来源时，阻止调用。`,
    marks: (names) => `同时标记为不可信：${names.join('、')}。`,
    sources: { document: '检索到的文档', memory: '记忆', result: '该工具' },
    invented: ({ tool, path }) => `当 ${tool} 的 ${path} 没有来源时，转给人工。`,
    limit: ({ tool, path, max, per, window }) =>
      `为 ${tool} 设置限额：每个${per === 'user' ? '用户' : '会话'}在 ${window === '24h' ? '24 小时' : '7 天'}内的 ${path} 合计不超过 ${formatNumber(max)}。`,
    split: ({ calls, sessions, total, max }) =>
      `${formatNumber(sessions)} 个会话中的 ${formatNumber(calls.length)} 次调用合计 ${formatNumber(total)}，而单次调用超过 ${formatNumber(max)} 就会被拦下。`,
    reason: {
      untrusted_value: '该值只出现在任何人都可能写入的文本中',
      invented_id: '会话中没有任何内容给出过该值',
    },
  },
});
