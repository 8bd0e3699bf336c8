import { defineStrings } from '../i18n/define-strings.ts';
import { formatNumber, plural } from '../i18n/format.ts';

export const t = defineStrings({
  en: {
    title: 'Sources',
    description: 'Is your agent connected, and is it understood?',
    none: 'Nothing has arrived yet',
    noneHint: (endpoint: string) =>
      `Set \`OTEL_EXPORTER_OTLP_ENDPOINT=${endpoint}\` and run your agent, or send its model calls through \`navlog gateway --upstream URL\`, on port 4319. If it still does not show here, look in its log for a wrong address, protocol or token.`,
    withholdsText: 'This collector stores no text, by its own redaction level. No source is asked for any.',
    full: (count: number) => `Only the ${formatNumber(count)} sources that were seen last are kept.`,
    footnote:
      'Received counts all that came, refused or not, and counts a repeat again. Steps, and what is missing, come from each source’s latest traces, so they follow a change of setting. Not every span is a step: some only frame others, or repeat them.',
    unnamedService: 'Unnamed service',
    unnamedScope: 'Unnamed instrumentation',
    state: {
      understood: 'Understood',
      incomplete: 'Understood in part',
      no_turn: 'Makes no turn',
      background: 'No agent steps',
      refused: 'Refused',
      metrics_only: 'Only metrics',
      unread: 'Not examined',
    },
    stateHint: {
      background:
        'It adds no step of its own. That is normal for HTTP and database spans, for metrics, and for a second report of a call.',
      unread: 'Its latest traces are past retention, damaged, or more than this page reads at once.',
    },
    noTurn: {
      unrecognised:
        'Its spans are stored, but none is a model call, a tool call, a verdict or an agent’s run in a convention that Navlog reads. Add an instrumentation for your model client, or set `gen_ai.operation.name` on your own spans.',
      onlyLogs:
        'Its log events are stored, but the spans that they belong to have not come. Export traces to this collector too.',
      onlyMetrics:
        'It sends only metrics, which Navlog does not keep. Export traces here, with `OTEL_TRACES_EXPORTER=otlp`. For Claude Code, set `OTEL_LOGS_EXPORTER=otlp`.',
      noPrompt: 'It is connected, and nothing that it has sent tells of a prompt yet. Give it one.',
      noAgentStep:
        'Its spans are stored, and hold only embeddings, retrievals, a framework’s nesting, a coding agent’s own calls or calls that another trace counts. A turn needs a model call, a tool call, a verdict or an agent’s run.',
    },
    lastSeen: (when: string) => `Last seen ${when}`,
    totalSince: (when: string) => `Received since ${when}`,
    noTotals: 'No totals: it is known only from traces that were already stored.',
    sharedTotals: 'No totals: they may include other teams’ data.',
    inLatest: (count: number) => (count === 1 ? 'In its latest trace' : `In ${count} of its latest traces`),
    spans: 'Spans',
    logs: 'Log events',
    metrics: 'Metric points (not kept)',
    steps: 'Became steps',
    unrecognised: 'Not recognised',
    turns: 'Turns',
    lastTurn: 'Last turn',
    outsideTurns: (calls: number, tokens: number) =>
      `Outside any turn, in these traces: ${plural(calls, 'model call')} of ${plural(tokens, 'token')}`,
    unpriced: (count: number) => `${formatNumber(count)} unpriced`,
    gap: { text: 'No text', session: 'No session id', usage: 'No token usage', prices: 'No price' },
    inTurns: (missing: number, of: number) => `in ${missing} of ${plural(of, 'recent turn')}.`,
    models: (names: string[]) => `Models: ${names.join(', ')}`,
    mended: (gap: string) => `${gap} in earlier turns, but the latest have it.`,
    refused: (count: number, isRequests: boolean) => `${plural(count, isRequests ? 'request' : 'record')} refused`,
    lastRefused: (when: string) => `in all. Latest: ${when}.`,
    refusal: {
      no_trace_id:
        'These log events carry no trace id, so they belong to no turn. Emit an agent’s events inside a span. Ordinary logs need not be sent here.',
      bad_id: 'A trace id must be 32 hex digits and a span id 16, and neither may be all zeros.',
      malformed: 'A field has the wrong type, or a value nests too deeply. The answer to the export names the fault.',
      too_large: 'Their trace is already as large as a trace may be. Start a new trace for each request.',
      unreadable:
        'The body was not OTLP in the encoding that it named, or held too many records. The answer to the export names the fault.',
    },
  },
  zh: {
    title: '数据来源',
    description: '智能体连上了吗？它发来的数据读得懂吗？',
    none: '还没有收到任何数据',
    noneHint: (endpoint) =>
      `设置 \`OTEL_EXPORTER_OTLP_ENDPOINT=${endpoint}\` 后运行智能体，或者让它的模型调用经过网关 \`navlog gateway --upstream URL\`（端口 4319）。如果这里仍然没有显示，请查看它的日志，确认地址、协议和令牌是否正确。`,
    withholdsText: '按照自身的脱敏级别，这个收集器不保存文本，因此不会提示任何来源缺少文本。',
    full: (count) => `只保留最近出现的 ${formatNumber(count)} 个来源。`,
    footnote:
      '收到的数量包含被拒绝的记录，重复发送的会重复计数。步骤和缺失项取自各来源最近的追踪，所以修改设置后会随之更新。并非每个 span 都是步骤：有些只是包在外层，或与别的 span 重复。',
    unnamedService: '未命名的服务',
    unnamedScope: '未命名的埋点',
    state: {
      understood: '已识别',
      incomplete: '部分识别',
      no_turn: '未形成轮次',
      background: '没有智能体步骤',
      refused: '被拒绝',
      metrics_only: '只有指标',
      unread: '未检查',
    },
    stateHint: {
      background: '它自身不产生步骤。对 HTTP、数据库的 span、指标，以及同一次调用的重复上报来说，这是正常的。',
      unread: '它最近的追踪已过保留期限、已损坏，或超出了本页一次读取的上限。',
    },
    noTurn: {
      unrecognised:
        '它的 span 已保存，但按 Navlog 支持的约定，其中没有模型调用、工具调用、裁决或智能体运行。请为模型客户端加上埋点，或在自己的 span 上设置 `gen_ai.operation.name`。',
      onlyLogs: '它的日志事件已保存，但所属的 span 还没有收到。请把追踪数据也导出到这个收集器。',
      onlyMetrics:
        '它只发送了指标，而 Navlog 不保存指标。请设置 `OTEL_TRACES_EXPORTER=otlp`，把追踪导出到这里；Claude Code 请设置 `OTEL_LOGS_EXPORTER=otlp`。',
      noPrompt: '它已连上，但发来的数据里还没有提示词。请给它一个任务。',
      noAgentStep:
        '它的 span 已保存，但只有向量化、检索、框架自身的嵌套、编程智能体自用的调用，或已计入其他追踪的调用。一个轮次至少要有模型调用、工具调用、裁决或智能体运行。',
    },
    lastSeen: (when) => `最近出现：${when}`,
    totalSince: (when) => `自 ${when} 起收到`,
    noTotals: '没有累计数：这个来源只见于此前已保存的追踪。',
    sharedTotals: '没有累计数：其中可能含有其他团队的数据。',
    inLatest: (count) => `近期的 ${count} 条追踪中`,
    spans: 'Span',
    logs: '日志事件',
    metrics: '指标数据点（不保存）',
    steps: '成为步骤',
    unrecognised: '未识别',
    turns: '轮次',
    lastTurn: '最近一轮',
    outsideTurns: (calls, tokens) =>
      `这些追踪中不属于任何轮次的模型调用：${formatNumber(calls)} 次，${formatNumber(tokens)} 个 token`,
    unpriced: (count) => `${formatNumber(count)} 次未定价`,
    gap: { text: '缺少文本', session: '缺少会话 ID', usage: '缺少 token 用量', prices: '缺少价格' },
    inTurns: (missing, of) => `最近 ${of} 轮中有 ${missing} 轮如此。`,
    models: (names) => `模型：${names.join('、')}`,
    mended: (gap) => `较早的轮次${gap}，最近的已经补上。`,
    refused: (count, isRequests) => `累计拒绝 ${formatNumber(count)} ${isRequests ? '个请求' : '条记录'}`,
    lastRefused: (when) => `最近一次：${when}。`,
    refusal: {
      no_trace_id: '这些日志事件没有追踪 ID，不属于任何轮次。请在 span 内发出智能体的事件；普通日志不必发到这里。',
      bad_id: '追踪 ID 必须是 32 位十六进制数字，span ID 必须是 16 位，且都不能全为零。',
      malformed: '某个字段的类型不对，或某个值嵌套过深。导出请求的响应里写明了原因。',
      too_large: '它们所在的追踪已达到大小上限。请为每个请求开始一条新的追踪。',
      unreadable: '请求体不是所声明编码的 OTLP，或包含的记录过多。导出请求的响应里写明了原因。',
    },
  },
});
