import {
  byKey,
  type ChoiceOf,
  choicesOf,
  DIMENSION_KEYS,
  DIMENSIONS,
  type Dimension,
  type DimensionKey,
  type KeyWith,
} from '@navlog/collector/dimensions';
import { defineStrings } from './define-strings.ts';
import { formatNumber } from './format.ts';
import { type Language, language } from './language.ts';

type ChoiceWords = { [Key in KeyWith<{ choices: object }>]: Record<ChoiceOf<Key>, string> };

const dimensionNames = (spoken: Language): Record<DimensionKey, string> =>
  byKey(DIMENSION_KEYS, (key) => DIMENSIONS[key].name[spoken]);

function choiceWords(spoken: Language): ChoiceWords {
  const fixed = DIMENSION_KEYS.filter((key) => DIMENSIONS[key].choices);
  return byKey(fixed, (key) => byKey(choicesOf(key), (choice) => choiceName(key, choice, spoken))) as ChoiceWords;
}

/** The product's vocabulary, so that one thing has one name on every page. */
export const words = defineStrings({
  en: {
    segment: { input: 'Input', plan: 'Plan', verdict: 'Verdict', tool: 'Tool', answer: 'Answer' },
    stepKind: {
      input: 'Input',
      plan: 'Plan',
      model: 'Model call',
      verdict: 'Verdict',
      approval: 'Approval',
      tool: 'Tool call',
      memory: 'Memory',
      retrieval: 'Retrieval',
      answer: 'Answer',
      other: 'Span',
    },
    stage: { input: 'Input', tool: 'Tool call', output: 'Output', budget: 'Budget' },
    ...choiceWords('en'),
    field: { ...dimensionNames('en'), from: 'From', to: 'To', minCost: 'Cost at least' },
    cancel: 'Cancel',
    close: 'Close',
    save: 'Save',
    delete: 'Delete',
    copy: 'Copy',
    copied: 'Copied',
    retry: 'Try again',
    tooLong: (length: number, max: number) =>
      `This has ${formatNumber(length)} characters, and at most ${formatNumber(max)} can be kept. Shorten it.`,
    loading: 'Loading…',
    loadMore: 'Load more',
    unpriced: 'Unpriced',
    estimated: 'estimated',
  },
  zh: {
    segment: { input: '输入', plan: '规划', verdict: '裁决', tool: '工具', answer: '回答' },
    stepKind: {
      input: '输入',
      plan: '规划',
      model: '模型调用',
      verdict: '裁决',
      approval: '审批',
      tool: '工具调用',
      memory: '记忆',
      retrieval: '检索',
      answer: '回答',
      other: 'Span',
    },
    stage: { input: '输入', tool: '工具调用', output: '输出', budget: '预算' },
    ...choiceWords('zh'),
    field: { ...dimensionNames('zh'), from: '起始', to: '截止', minCost: '费用不低于' },
    cancel: '取消',
    close: '关闭',
    save: '保存',
    delete: '删除',
    copy: '复制',
    copied: '已复制',
    retry: '重试',
    tooLong: (length, max) => `现有 ${formatNumber(length)} 个字符，最多只能保存 ${formatNumber(max)} 个，请删减。`,
    loading: '加载中…',
    loadMore: '加载更多',
    unpriced: '未定价',
    estimated: '估算',
  },
});

/** The name of a value, where it is one of a dimension's fixed set. */
export function choiceName(key: DimensionKey, value: string, spoken: Language = language.value): string | undefined {
  const { choices }: Dimension = DIMENSIONS[key];
  return choices?.[value]?.[spoken];
}
