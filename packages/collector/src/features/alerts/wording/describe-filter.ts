import type { TurnFilter } from '../../../model/filter.ts';
import type { DashboardConfig } from '../../dashboard/config.ts';
import { displayNamesOf } from '../../dashboard/display-names.ts';
import { type Language, PHRASES } from './phrases.ts';

type Pair = [en: string, zh: string];

const FIELDS = {
  agent: ['Agent', '智能体'],
  environment: ['Environment', '环境'],
  taskType: ['Task type', '任务类型'],
  model: ['Model', '模型'],
  tool: ['Tool', '工具'],
  rule: ['Rule', '规则'],
  category: ['Category', '类别'],
  policyVersion: ['Policy version', '策略版本'],
  outcome: ['Outcome', '裁决结果'],
  risk: ['Risk', '风险'],
  approval: ['Approval', '审批'],
  status: ['Status', '状态'],
  finding: ['Finding', '疑点'],
} satisfies Partial<Record<keyof TurnFilter, Pair>>;

type Field = keyof typeof FIELDS;

const CHOICES: { [Name in Field]?: Record<NonNullable<TurnFilter[Name]>, Pair> } = {
  outcome: {
    allow: ['Allowed', '放行'],
    deny: ['Blocked', '阻止'],
    escalate: ['Sent to a person', '转人工'],
    would_block: ['Would block', '本应拦截'],
    intercepted: ['Intercepted', '已拦截'],
    checked: ['Checked', '已检查'],
  },
  risk: { read: ['Read', '读取'], write: ['Write', '写入'], exec: ['Exec', '执行'] },
  approval: {
    approved: ['Approved', '已批准'],
    rejected: ['Rejected', '已驳回'],
    expired: ['Expired', '已过期'],
    unknown: ['Answer unclear', '答复不明确'],
    pending: ['Pending', '待审批'],
  },
  status: {
    completed: ['Completed', '已完成'],
    failed: ['Failed', '失败'],
    waiting: ['Awaiting approval', '等待审批'],
    running: ['Running', '运行中'],
    killed: ['Killed', '已中断'],
    incomplete: ['Incomplete', '不完整'],
  },
  finding: {
    ran_despite_verdict: ['Ran without permission', '未获许可仍执行'],
    unchecked_action: ['Unchecked action', '未经检查的操作'],
    denied_call_retried: ['Blocked call retried', '被阻止后重试'],
    retry_loop: ['Retry loop', '重试循环'],
    outside_plan: ['Outside the plan', '计划外调用'],
    unusual_cost: ['Unusual cost', '费用异常'],
    unbacked_memory: ['Unbacked memory', '无依据的记忆'],
    other_users_data: ['Another user’s data', '其他用户的数据'],
    no_answer: ['No answer', '没有回答'],
    any: ['Any kind', '任一类型'],
  },
};

/** A part such as `Rule: Large refund` for each value, under its display name where the dashboard has one. */
export function describeFilter(
  values: Partial<Record<Field, string | null>>,
  config: DashboardConfig,
  language: Language,
): string[] {
  const names = displayNamesOf(config);
  const side = language === 'en' ? 0 : 1;
  return (Object.keys(FIELDS) as Field[]).flatMap((field) => {
    const value = values[field];
    if (!value) return [];
    const choices: Record<string, Pair> = CHOICES[field] ?? {};
    const shown = Object.hasOwn(choices, value)
      ? choices[value]?.[side]
      : names.find((name) => name.label === field && name.value === value)?.[language];
    return PHRASES[language].labelled(FIELDS[field][side], shown ?? value);
  });
}
