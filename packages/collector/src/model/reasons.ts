import { type Sentences, translator } from './translator.ts';
import type { Language } from './wording.ts';

const BUDGETS = Object.entries({ turn: '本轮', session: '本会话', day: '当天' }).flatMap(([scope, zh]) => [
  [`The ${scope} has used <1> of its <2> <3>`, `${zh}已用 <1>，上限为 <2> {3}`],
  [`This call would bring the ${scope} to <1> <2>, over its <3>`, `这次调用会使${zh}的用量达到 <1> {2}，超过上限 <3>`],
]);

const HOLDERS = Object.entries({ session: '每个会话', user: '每位用户', agent: '每个智能体' });
const SIZES = Object.entries({ '<1> calls': ' <1> 次调用', '<1> call': ' <1> 次调用', '<1>': ' <1>' });
const LIMITS = HOLDERS.flatMap(([per, holder]) =>
  SIZES.flatMap(([size, zh]) => [
    [
      `This call would go over the limit of ${size} per ${per} in <2>, with <3> already used`,
      `这次调用会超出限额：${holder} <2> 内最多${zh}，已用 <3>`,
    ],
    [
      `This call would go over the limit of ${size} per ${per}, with <2> already used`,
      `这次调用会超出限额：${holder}最多${zh}，已用 <2>`,
    ],
  ]),
);

/** What the guard records where no rule or person has words of their own. Those that wrap another come first. */
const REASONS: Sentences = {
  '<1>, and a tool that the provider runs cannot wait for a person. It was taken out of the request':
    '{1}，而由模型服务商运行的工具无法等待人工审批。已将它从请求中移除',
  '<1>. It was taken out of the request': '{1}。已将该工具从请求中移除',
  'The rule <1> could not be evaluated: <2>': '规则 <1> 无法求值：{2}',
  'The rule <1> is undetermined: <2>': '规则 <1> 无法判定：{2}',
  'The limit <1> could not be evaluated: <2>': '限额 <1> 无法求值：{2}',
  'The limit <1> could not be checked: <2>': '无法核对限额 <1>：{2}',
  'The limit <1> is undetermined: <2>': '限额 <1> 无法判定：{2}',
  ...Object.fromEntries(LIMITS),
  'The agent follows the collector, and has no policy from it yet': '该智能体跟随收集器，但尚未从中取得策略',
  'The rule has no condition': '此规则没有条件',
  'No rule matched': '没有规则匹配',
  'No rule matched, so the default for <1> applies': '没有规则匹配，因此采用 <1> 风险的默认结果',
  'The policy does not list the tool <1>': '策略没有列出工具 <1>',
  'The policy has no role named "<1>"': '策略中没有名为“<1>”的角色',
  'The role <1> is barred from <2>': '角色 <1> 被禁止使用 <2>',
  '<1> is not among the tools of the role <2>': '<1> 不在角色 <2> 可用的工具之列',
  'The grant of <1> to the role <2> ended at <3>': '角色 <2> 对 <1> 的授权已于 <3> 到期',
  '<1> handles <2> data, and the role <3> is cleared up to <4>': '<1> 处理 <2> 级数据，而角色 <3> 最高只能访问 <4> 级',
  'The record lacks something that the guard saw, such as the role': '记录中缺少护栏当时看到的信息，例如角色',
  "The rules need more than <1> calls of the application's functions": '规则需要调用应用函数超过 <1> 次',
  'The policy is in shadow mode, where only tools that read are run': '策略处于影子模式，只运行只读工具',
  "The request lets the provider run any tool of this MCP server. Name the tools in the server's allowed list":
    '该请求允许模型服务商运行此 MCP 服务器的任意工具。请在服务器的允许列表中写明工具',
  'Navlog cannot check a model call made with <1>': 'Navlog 无法检查以这种方式发起的模型调用：{1}',
  ...Object.fromEntries(BUDGETS),
  '<1> did not finish within <2> ms and may yet take effect': '<1> 未能在 <2> 毫秒内完成，但仍可能生效',
  'The approval is for other arguments or another user': '这次批准针对的是其他参数或其他用户',
  'The arguments changed while the limits were being checked': '核对限额期间，参数被改动了',
  'The request is not approved': '该请求未获批准',
  'The approval has been used already': '这次批准已被使用过',
  'The approval was not used in time': '这次批准未在有效期内使用',
  'Not approved: <1>.': '未获批准：{1}。',
};

/** Parts of those: why a condition has no result, why nobody answered, and a budget's units. */
export const PHRASES: Sentences = {
  '<1> failed: <2>': '<1> 出错：<2>',
  'it needs a value that was not recorded': '它需要一个未被记录的值',
  'it needs a value that was redacted': '它需要一个已脱敏的值',
  'it needs a key that was redacted': '它需要一个已脱敏的键',
  "it needs the application's function <1>": '它需要应用函数 <1> 的结果',
  "it needs the session's history, and <1>": '它需要会话的历史，而{1}',
  'it grew too large and was evicted from memory': '这段历史过大，已从内存中清除',
  'it was evicted from memory': '这段历史已从内存中清除',
  'a part of it could not be read': '其中一部分无法读取',
  'a part of it passed through another gateway and is not in the request': '其中一部分经由另一个网关，且不在本次请求中',
  'it goes on from a stored response that this process has not seen': '会话接续自一条本进程未见过的已存储响应',
  'some text of the session was withheld or cut': '会话的部分文本未保存或被截断',
  'some text of the session was not exported': '会话的部分文本未导出',
  'some turns of the session have expired': '会话的部分轮次已过期',
  'a turn of the session is set aside': '会话中有一轮已被搁置',
  'the session is too long to be searched whole': '会话过长，无法完整检索',
  'it is not known whether some earlier calls would have run': '无法确定之前的一些调用是否会执行',
  'the record does not show where a value came from': '记录看不出某个值的来源',
  'none is at hand': '当前没有历史可用',
  "it needs the user's request, which is not known": '它需要用户的请求，而请求内容未知',
  "it needs the turn's user, who was not recorded": '它需要本轮的用户，而记录中没有',
  'it needs the amounts of earlier calls, which are not all known': '它需要此前各次调用的数额，而其中有些未知',
  'it needs to know whether an earlier call would have counted, such as one that now goes to a person':
    '它取决于之前的某次调用是否会计入，例如一次改为转人工的调用',
  'it needs to know whether an earlier call would have run': '它取决于之前的某次调用是否会执行',
  'the amount is not a number': '数额不是数字',
  'the amount is negative': '数额为负数',
  'the amount is a trillion or more': '数额达到或超过一万亿',
  'the turn has no user': '本轮没有指明用户',
  'the turn has no session': '本轮没有指明会话',
  'the turn has no agent': '本轮没有指明智能体',
  '<1> is missing': '缺少 <1>',
  '<1> is <2>, not a map': '<1> 的类型是 <2>，不是映射',
  '<1> is <2>, not a list': '<1> 的类型是 <2>，不是列表',
  '<1> cannot be applied to <2> and <3>': '<1> 不能用于 <2> 和 <3>',
  '<1> cannot be applied to <2>': '<1> 不能用于 <2>',
  '<1> cannot be indexed by <2>': '<1> 不能用 <2> 作下标',
  'in cannot look inside <1>': 'in 不能用于 <1>',
  'an index finds nothing': '下标没有对应的值',
  'expected true or false, got <1>': '结果应为 true 或 false，实际是 <1>',
  'a number is divided by zero': '除数为零',
  'a value is too large': '值过大',
  'a number is too long to compare exactly; pass long ids as strings or as BigInt':
    '数字过长，无法精确比较；较长的 ID 请以字符串或 BigInt 传入',
  '<1> must be JSON data of at most <2> levels': '<1> 必须是不超过 <2> 层的 JSON 数据',
  'the provider runs this tool, so its arguments cannot be seen beforehand': '该工具由模型服务商运行，无法事先看到参数',

  'the collector could not be reached': '无法连接收集器',
  'the collector answered <1>': '收集器返回了 <1>',
  "the collector's answer was not understood": '无法理解收集器的响应',
  "the collector's answer was not JSON": '收集器的响应不是 JSON',
  'the turn was stopped': '本轮已被中止',
  'the application stopped waiting': '应用已停止等待',
  "the application's callback failed": '应用的回调出错',
  'the arguments changed during the wait': '参数在等待期间发生了变化',
  'the arguments are not JSON data': '参数不是 JSON 数据',
  'the policy wants <1> different approvers': '策略要求 <1> 位不同的审批人',
  'the inbox cannot be shown the arguments, which are not captured, not JSON or too long':
    '参数未被采集、不是 JSON 或过长，无法在审批收件箱中显示',
  'the approval could not be used (<1>)': '这次批准无法使用（<1>）',

  'a request of an unknown shape': '格式未知的请求',
  'a compressed request': '经过压缩的请求',
  'a WebSocket': 'WebSocket',
  "Bedrock's binary stream": 'Bedrock 的二进制流',
  "Gemini's Interactions API": 'Gemini 的 Interactions API',

  'tool calls': '次工具调用',
  'model calls': '次模型调用',
  'consecutive failures': '次连续失败',
  tokens: '个 Token',
  ms: '毫秒',
};

const inChinese = translator(REASONS, PHRASES);

/** A reason that Navlog gave, in a language. One that a policy's author wrote stays as it is. */
export const reasonIn = (language: Language, reason: string): string =>
  (language === 'zh' && inChinese(reason)) || reason;
