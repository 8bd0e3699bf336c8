// Plain data, since the viewer loads it too.
import { DECISION, type Risk } from '@navlog/sdk/conventions';
import { say, type Wording } from './wording.ts';

export interface Dimension {
  /**
   * What it describes. A `label` is one text that names a turn. The values of the others are in `field-values.ts`, or
   * under the same key in the facts of a check or a call.
   */
  of: 'label' | 'turn' | 'check' | 'call';
  name: Wording;
  /** What the lack of a value is called, where "No" and its name would not do. */
  unnamed?: Wording;
  /** Where a label comes from: the outermost span that has one of these attributes, or else the resource. */
  attributes?: readonly string[];
  resourceFirst?: true;
  /** Its values, where they are a fixed set. */
  choices?: Record<string, Wording>;
  /** A filter may ask for several values, and a turn must have them all. */
  repeats?: true;
  /** The dashboard ranks its values by what was refused. */
  ranked?: true;
  /** The key under which the dashboard's config gives its values display names. */
  displayNames?: string;
  /** Only a caller with this permission may see its values or filter by it. It is in no menu and no alert. */
  needs?: 'view';
}

/** In a filter, it asks for what has no value, such as a check that names no rule. */
export const NO_VALUE = '(none)';

const TABLE = {
  /** The outermost agent, or else the service. */
  agent: {
    of: 'label',
    name: say('Agent', '智能体'),
    unnamed: say('Unnamed agent', '未命名的智能体'),
    ranked: true,
    displayNames: 'agents',
  },
  environment: {
    of: 'label',
    name: say('Environment', '环境'),
    attributes: ['deployment.environment.name', 'deployment.environment', 'langfuse.environment'],
    resourceFirst: true,
  },
  user: {
    of: 'turn',
    name: say('User', '用户'),
    unnamed: say('Unknown user', '未知用户'),
    ranked: true,
    needs: 'view',
  },
  taskType: {
    of: 'label',
    name: say('Task type', '任务类型'),
    attributes: [DECISION.taskType],
    ranked: true,
    displayNames: 'task_types',
  },
  /** Each is `key:value`. */
  tag: { of: 'turn', name: say('Tag', '标签'), repeats: true, ranked: true, displayNames: 'tags' },
  model: { of: 'call', name: say('Model', '模型'), unnamed: say('Unnamed model', '未命名的模型') },
  /** A tool that was checked, or, when no other condition on checks is given, one that ran. */
  tool: {
    of: 'check',
    name: say('Tool', '工具'),
    unnamed: say('Messages, not a tool', '消息（非工具）'),
    ranked: true,
    displayNames: 'tools',
  },
  /** A tool that was called anywhere in the turn, whichever of its checks the filter asks for. */
  calledTool: { of: 'call', name: say('Tool called', '调用的工具'), unnamed: say('Unnamed tool', '未命名的工具') },
  rule: {
    of: 'check',
    name: say('Rule', '规则'),
    unnamed: say('No rule named', '未注明规则'),
    ranked: true,
    displayNames: 'rules',
  },
  category: {
    of: 'check',
    name: say('Category', '类别'),
    unnamed: say('No category', '未分类'),
    ranked: true,
    displayNames: 'categories',
  },
  policyVersion: { of: 'check', name: say('Policy version', '策略版本') },
  /** The first three are enforced verdicts. `intercepted` is deny or escalate, and `checked` is any verdict. */
  outcome: {
    of: 'check',
    name: say('Outcome', '裁决结果'),
    choices: {
      allow: say('Allowed', '放行'),
      deny: say('Blocked', '阻止'),
      escalate: say('Sent to a person', '转人工'),
      would_block: say('Would block', '本应拦截'),
      intercepted: say('Intercepted', '已拦截'),
      checked: say('Checked', '已检查'),
    },
  },
  risk: {
    of: 'check',
    name: say('Risk', '风险'),
    unnamed: say('No risk level', '未定风险等级'),
    ranked: true,
    choices: {
      read: say('Read', '读取'),
      write: say('Write', '写入'),
      exec: say('Exec', '执行'),
    } satisfies Record<Risk, Wording>,
  },
  approval: {
    of: 'check',
    name: say('Approval', '审批'),
    choices: {
      approved: say('Approved', '已批准'),
      rejected: say('Rejected', '已驳回'),
      expired: say('Expired', '已过期'),
      unknown: say('Answer unclear', '答复不明确'),
      // A conversation that was handed over never gets a decision, so "pending" would promise too much.
      pending: say('No decision', '暂无结果'),
    },
  },
  status: {
    of: 'turn',
    name: say('Status', '状态'),
    choices: {
      completed: say('Completed', '已完成'),
      failed: say('Failed', '失败'),
      /** A person has yet to decide, or the application to run a call. */
      waiting: say('Waiting', '等待中'),
      /** A call was approved in the inbox, and the agent has not run it. With a ticket it still may. */
      not_run: say('Approved, not run', '已批准，未执行'),
      /** The root is known to have begun and has not ended. */
      running: say('Running', '运行中'),
      /** Running, and silent for too long. It takes a clock to say so, so only readers do. */
      killed: say('Killed', '已中断'),
      /** Spans that others name as their parent never arrived. */
      incomplete: say('Incomplete', '不完整'),
    },
  },
  finding: {
    of: 'turn',
    name: say('Finding', '疑点'),
    choices: {
      conflicting_record: say('Conflicting record', '记录冲突'),
      late_decision: say('Decision added late', '事后补入的决定'),
      ran_despite_verdict: say('Ran without permission', '未获许可仍执行'),
      untrusted_value: say('Untrusted value', '使用了不可信的值'),
      invented_id: say('Id with no origin', '标识没有来源'),
      unchecked_action: say('Unchecked action', '未经检查的操作'),
      denied_call_retried: say('Blocked call retried', '被阻止后重试'),
      retry_loop: say('Retry loop', '重试循环'),
      outside_plan: say('Outside the plan', '计划外调用'),
      unusual_cost: say('Unusual cost', '费用异常'),
      unbacked_memory: say('Unbacked memory', '无依据的记忆'),
      other_users_data: say('Another user’s data', '其他用户的数据'),
      agent_gave_up: say('Approved, but the agent gave up', '已批准，但智能体已放弃'),
      no_answer: say('No answer', '没有回答'),
      any: say('Any kind', '任一类型'),
    },
  },
  currency: { of: 'call', name: say('Currency', '币种') },
} as const satisfies Record<string, Dimension>;

export type DimensionKey = keyof typeof TABLE;
/** The keys of the dimensions whose entries have these properties. */
export type KeyWith<Part> = { [Key in DimensionKey]: (typeof TABLE)[Key] extends Part ? Key : never }[DimensionKey];
export type ChoiceOf<Key extends DimensionKey> = (typeof TABLE)[Key] extends { choices: infer Choices }
  ? keyof Choices & string
  : string;

/** What turns are filtered and counted by. Filters, search, the dashboard, alerts and the viewer all follow from it. */
export const DIMENSIONS: { [Key in DimensionKey]: (typeof TABLE)[Key] & Dimension } = TABLE;
export const DIMENSION_KEYS = Object.keys(TABLE) as DimensionKey[];

function keysWhere<Key extends DimensionKey>(test: (dimension: Dimension) => unknown): Key[] {
  return DIMENSION_KEYS.filter((key) => test(TABLE[key])) as Key[];
}

export type Label = KeyWith<{ of: 'label' }>;
export const LABELS = keysWhere<Label>(({ of }) => of === 'label');
/** What an application says of a turn, as against what happened in it. */
export const DECLARED = keysWhere<Label | KeyWith<{ repeats: true }>>(({ of, repeats }) => of === 'label' || repeats);
/** In the order of reports, which begin with what did the refusing. */
export const RANKED = [
  ...new Set([
    'rule',
    'category',
    'tool',
    'risk',
    ...keysWhere<KeyWith<{ ranked: true }>>(({ ranked }) => ranked),
  ] as const),
];
export const DISPLAY_NAMED = keysWhere<KeyWith<{ displayNames: string }>>(({ displayNames }) => displayNames);
/** Those whose menus list the values seen lately. */
export const FACETS = keysWhere<Exclude<DimensionKey, KeyWith<{ choices: object } | { needs: string }>>>(
  ({ choices, needs }) => !choices && !needs,
);

export function choicesOf<Key extends DimensionKey>(key: Key): ChoiceOf<Key>[] {
  return Object.keys((TABLE[key] as Dimension).choices ?? {}) as ChoiceOf<Key>[];
}

/** What the lack of a value is called, as in "No category". */
export function unnamedOf(key: DimensionKey): Wording {
  const { name, unnamed }: Dimension = TABLE[key];
  return unnamed ?? say(`No ${name.en.toLowerCase()}`, `未注明${name.zh}`);
}

/** An object with a value for each of some keys. */
export function byKey<Key extends string, Value>(keys: readonly Key[], make: (key: Key) => Value): Record<Key, Value> {
  const values = {} as Record<Key, Value>;
  for (const key of keys) values[key] = make(key);
  return values;
}
