import { defineStrings } from '../../i18n/define-strings.ts';
import { formatNumber, plural } from '../../i18n/format.ts';

export const t = defineStrings({
  en: {
    tracing: 'tracing…',
    notTraced: 'origins unknown',
    endedUpIn: 'Ended up in',
    useCount: (count: number) => (count > 0 ? plural(count, 'argument') : 'no later call has this step as an origin'),
    usesFailed: 'What this step ended up in could not be loaded.',
    highlightFailed: 'The values could not be highlighted.',
    followed: 'The value followed to this step',
    arrivalFailed: 'The value that this link follows could not be loaded.',
    notFromHere: 'The argument that this link follows does not have this step as its origin.',
    toCall: 'Go to the call',
  },
  zh: {
    tracing: '正在追溯…',
    notTraced: '来源未知',
    endedUpIn: '后续去向',
    useCount: (count) => (count > 0 ? `${formatNumber(count)} 个参数` : '之后没有调用以这一步为来源'),
    usesFailed: '这一步的后续去向加载失败。',
    highlightFailed: '无法高亮这些值。',
    followed: '追溯到这一步的值',
    arrivalFailed: '此链接追溯的值加载失败。',
    notFromHere: '此链接追溯的参数并非来自这一步。',
    toCall: '前往调用',
  },
});
