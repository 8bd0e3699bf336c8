import { defineStrings } from '../i18n/define-strings.ts';
import type { Cause } from '../ui/api-types.ts';

export const CAUSES: Cause[] = ['not_designed', 'not_enforced', 'bypassed'];

/** How a boundary can fail. The exported replay uses these words too. */
export const causes = defineStrings({
  en: {
    not_designed: {
      name: 'Never designed',
      meaning: 'No rule covers what happened.',
      next: 'Write the rule, and backtest it.',
    },
    not_enforced: {
      name: 'Designed but not enforced',
      meaning: 'A rule objected, and the action went ahead.',
      next: 'Make the code that acts obey the verdict.',
    },
    bypassed: {
      name: 'Enforced but bypassed',
      meaning: 'A rule held, and the agent found another way.',
      next: 'Widen the rule to cover the other way.',
    },
    unclassified: { name: 'Not classified' },
    remedy: 'What will change',
  },
  zh: {
    not_designed: { name: '边界未设计', meaning: '没有规则覆盖这种情况。', next: '补上规则，并进行回测。' },
    not_enforced: {
      name: '已设计但未落实',
      meaning: '规则提出了反对，操作却照常进行。',
      next: '让执行操作的代码遵守裁决。',
    },
    bypassed: {
      name: '已落实但被绕过',
      meaning: '规则生效了，智能体却另找了途径。',
      next: '扩大规则的范围，覆盖这条途径。',
    },
    unclassified: { name: '未分类' },
    remedy: '改进措施',
  },
});
