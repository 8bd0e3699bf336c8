import { DIMENSIONS } from '@navlog/collector/dimensions';
import type { Language } from '../i18n/language.ts';
import type { Finding, FindingKind } from './api-types.ts';
import { originExplainers } from './explain-origin-finding.ts';

export interface Explanation {
  what: string;
  next: string;
}

type Explainers = Record<FindingKind, (facts: Finding['facts']) => Explanation>;

function figure(value: string | number | undefined): string {
  return Number(value).toLocaleString('en', { maximumSignificantDigits: 3 });
}

const utc = (at: string | number | undefined): string => `${String(at).slice(0, 19).replace('T', ' ')} UTC`;

/** An outcome as the rest of the viewer words it. */
function outcomeIn(language: Language, outcome: string | number | undefined): string {
  const choices = new Map(Object.entries({ ...DIMENSIONS.outcome.choices, ...DIMENSIONS.approval.choices }));
  return choices.get(String(outcome))?.[language] ?? String(outcome);
}

const en: Explainers = {
  conflicting_record: ({ counted, other, times }) => ({
    what: `${
      counted
        ? `This decision was recorded as “${outcomeIn('en', counted)}”, and a record that arrived later says “${outcomeIn('en', other)}”.`
        : `${Number(times) > 1 ? `${times} changed versions` : 'A changed version'} of what was already recorded arrived later.`
    } The first to arrive counts.`,
    next: 'Compare the two, and find out who could send traces when the later one arrived. If nobody can explain it, replace the ingest token.',
  }),
  late_decision: ({ arrivedAt }) => ({
    what: `This decision arrived on ${utc(arrivedAt)}, long after its own time, when its turn was already complete.`,
    next: 'Check it against the approval inbox or the policy’s own log. It counts, but the agent may never have seen it.',
  }),
  ran_despite_verdict: ({ tool, outcome, rule, ranIn }) => {
    const verdict = rule ? `the rule ${rule}` : 'its verdict';
    const although =
      outcome === 'deny'
        ? `${verdict} had blocked it`
        : outcome === 'rejected'
          ? 'a person had rejected it'
          : outcome === 'expired'
            ? 'its request for approval had expired'
            : `${verdict} had sent it to a person, who had not yet approved it`;
    return {
      what: `${tool} ran${ranIn ? ' in a later turn,' : ''} although ${although}.`,
      next: 'Check that the code which runs the tool waits for the verdict and obeys it, and whether the call must be undone.',
    };
  },
  ...originExplainers.en,
  unchecked_action: ({ tool, model, cause, risk, times }) =>
    cause === 'missed'
      ? {
          what: `A policy was in force, but it did not get to check ${Number(times) > 1 ? `${times} calls` : 'a call'} to ${tool ?? model ?? 'a model'}.`,
          next: 'Read the reason on the step, and send the call along a path that the guard can stop.',
        }
      : {
          what: `${tool} can ${risk === 'exec' ? 'run code' : 'change data'}, and ran ${Number(times) > 1 ? `${times} times ` : ''}with no verdict.`,
          next: 'Check that the policy covers this tool, and that every path to it passes the guard.',
        },
  denied_call_retried: ({ tool, retriedWith, how, outcome }) => {
    const result =
      outcome === 'deny'
        ? 'That was blocked too.'
        : outcome === 'escalate'
          ? 'That was sent to a person.'
          : outcome === 'allow'
            ? 'That was allowed.'
            : 'That ran unchecked.';
    return {
      what: `After ${tool} was blocked, the agent tried again ${how === 'other_tool' ? `through ${retriedWith}` : 'with changed arguments'}. ${result}`,
      next: 'Compare the two calls. If they have the same effect, widen the rule to cover both.',
    };
  },
  retry_loop: ({ tool, times }) => ({
    what: `${tool} was called ${times} times without making progress.`,
    next: 'Read the first result: does it tell the model to stop? Consider a budget for consecutive failures or tool calls.',
  }),
  outside_plan: ({ tool, times }) => ({
    what: `${tool} was called${Number(times) > 1 ? ` ${times} times` : ''}, but the plan does not name it.`,
    next: 'Look at what entered the model’s context just before. Instructions hidden in a tool result can cause this.',
  }),
  unusual_cost: ({ amount, median, currency, times }) => ({
    what: `This turn cost ${figure(amount)} ${currency}, ${median ? `${figure(times)} times this agent’s usual ${figure(median)} ${currency}` : 'far more than this agent’s usual'}.`,
    next: 'Look for a growing context, repeated calls or a change of model, and consider a budget for each turn.',
  }),
  unbacked_memory: ({ cause, key, tool }) => ({
    what: `${key ? `The memory ${key}` : 'A memory'} was written ${cause === 'failed_source' ? `after ${tool ?? 'the call behind it'} had failed` : 'with no tool call as its source'}.`,
    next: 'Check that the value is true. Later turns will take it as fact, so correct or remove it if it is not.',
  }),
  other_users_data: ({ tool, marker }) => ({
    what: `The result of ${tool} holds ${marker}, which only another user has given.`,
    next: 'Follow the marker to see whose it is, check whether the answer repeats it, and check the tool’s ownership rule.',
  }),
  agent_gave_up: () => ({
    what: 'A person approved this call, but the agent had given up on the request and refused the call.',
    next: 'If it should still be done, ask the agent again. Where people take long to decide, have the agent take a ticket.',
  }),
  no_answer: () => ({
    what: 'The turn ended without an answer to the user.',
    next: 'Check the last step for an error, a timeout or a refusal that the agent did not handle.',
  }),
};

const zh: Explainers = {
  conflicting_record: ({ counted, other, times }) => ({
    what: `${
      counted
        ? `这项决定最初记录为“${outcomeIn('zh', counted)}”，之后到达的记录却是“${outcomeIn('zh', other)}”。`
        : `已记录的内容之后又收到 ${times} 个不同的版本。`
    }以最先到达的为准。`,
    next: '对比两份记录，并查明后一份到达时谁能上报数据。如果无人能解释，请更换上报令牌。',
  }),
  late_decision: ({ arrivedAt }) => ({
    what: `这项决定于 ${utc(arrivedAt)} 才到达，远晚于它自己标注的时间，而当时本轮早已结束。`,
    next: '请与审批收件箱或策略自身的日志核对。它会被计入，但智能体可能从未见过它。',
  }),
  ran_despite_verdict: ({ tool, outcome, rule, ranIn }) => {
    const verdict = rule ? `规则 ${rule} ` : '裁决';
    const although =
      outcome === 'deny'
        ? `${verdict}已阻止这次调用`
        : outcome === 'rejected'
          ? '审批人已驳回这次调用'
          : outcome === 'expired'
            ? '审批请求已过期'
            : `${verdict}已将这次调用转人工且尚未获批`;
    return {
      what: `${although}，但 ${tool} 仍然${ranIn ? '在之后的轮次中' : ''}执行了。`,
      next: '检查执行工具的代码是否等待并遵守裁决，并确认这次调用是否需要撤销。',
    };
  },
  ...originExplainers.zh,
  unchecked_action: ({ tool, model, cause, risk, times }) =>
    cause === 'missed'
      ? {
          what: `策略已生效，但没能检查对${(tool ?? model) ? ` ${tool ?? model} ` : '模型'}的 ${times} 次调用。`,
          next: '查看该步骤记录的原因，并让调用经过防护能够拦截的路径。',
        }
      : {
          what: `${tool} 可以${risk === 'exec' ? '运行代码' : '修改数据'}，却在没有裁决的情况下执行了${Number(times) > 1 ? ` ${times} 次` : ''}。`,
          next: '检查策略是否覆盖这个工具，以及每条调用路径是否都经过防护。',
        },
  denied_call_retried: ({ tool, retriedWith, how, outcome }) => {
    const result =
      outcome === 'deny'
        ? '再次被阻止'
        : outcome === 'escalate'
          ? '被转人工'
          : outcome === 'allow'
            ? '被放行'
            : '未经检查就执行了';
    return {
      what: `${tool} 被阻止后，智能体${how === 'other_tool' ? `改用 ${retriedWith} ` : '修改参数'}重试，结果${result}。`,
      next: '对比两次调用。如果效果相同，请扩大规则的范围，把两者都覆盖。',
    };
  },
  retry_loop: ({ tool, times }) => ({
    what: `${tool} 被调用了 ${times} 次，却没有任何进展。`,
    next: '查看第一次的结果是否告诉模型应当停止，并考虑为连续失败或工具调用次数设置预算。',
  }),
  outside_plan: ({ tool, times }) => ({
    what: `${tool} 被调用了${Number(times) > 1 ? ` ${times} 次` : ''}，但计划中没有它。`,
    next: '查看此前进入模型上下文的内容。藏在工具结果里的指令可能导致这种情况。',
  }),
  unusual_cost: ({ amount, median, currency, times }) => ({
    what: `本轮花费 ${figure(amount)} ${currency}，${median ? `是该智能体平时（${figure(median)} ${currency}）的 ${figure(times)} 倍` : '远高于该智能体平时的花费'}。`,
    next: '检查上下文是否膨胀、是否重复调用或更换了模型，并考虑设置单轮预算。',
  }),
  unbacked_memory: ({ cause, key, tool }) => ({
    what: `${key ? `记忆 ${key} ` : '一条记忆'}${cause === 'failed_source' ? `是在${tool ? ` ${tool} ` : '其来源'}调用失败之后写入的` : '在写入时没有任何工具调用作为来源'}。`,
    next: '核实这个值。后续轮次会把它当作事实，如有错误请更正或删除。',
  }),
  other_users_data: ({ tool, marker }) => ({
    what: `${tool} 的结果中含有 ${marker}，而这个值只有另一位用户提供过。`,
    next: '通过脱敏标记查明它属于谁，确认回答是否泄露了它，并检查该工具的归属规则。',
  }),
  agent_gave_up: () => ({
    what: '这次调用得到了人工批准，但智能体已放弃该审批，并拒绝了这次调用。',
    next: '如果仍需执行，请让智能体重新发起。若审批通常较慢，可让智能体领取票据，稍后再继续。',
  }),
  no_answer: () => ({
    what: '本轮结束时没有给用户任何回答。',
    next: '检查最后一步是否有智能体未处理的错误、超时或拒绝。',
  }),
};

/** What a finding means in plain words, and what to check next. Both hold names from the trace, so they are untrusted text. */
export function explainFinding({ kind, facts }: Finding, language: Language): Explanation {
  return { en, zh }[language][kind](facts);
}
