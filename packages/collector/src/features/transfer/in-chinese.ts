// The decoder writes for exporters' logs, in English. A person who imports a file reads the same reasons in the viewer.

const KINDS: Record<string, string> = {
  'an object': '对象',
  'an array': '数组',
  'a string': '字符串',
  'an integer': '整数',
};
const RECORDS: Record<string, string> = { 'a span': 'span', 'a log record': '日志记录', 'the request': '请求' };

/** A reason may be made of several of these. Where two overlap, the longer comes first. */
const PHRASES: [english: RegExp, chinese: string | ((whole: string, ...parts: string[]) => string)][] = [
  [/It is empty\./, '文件是空的。'],
  [/Nothing in it could be read as OTLP \((.*)\)\./, '文件中没有任何内容能按 OTLP 读取（$1）。'],
  [
    /This export has format version (\d+), and this Navlog reads up to (\d+)\..*/,
    '该导出文件的格式版本为 $1，而当前的 Navlog 最高只能读取版本 $2。请升级 Navlog。',
  ],
  [/lines? ([\d-]+): /, '第 $1 行：'],
  [/item (\d+): /, '第 $1 项：'],
  [/message (\d+): /, '第 $1 条消息：'],

  [/it holds no spans, only metrics.*kept/, '文件中没有 span，只有指标或不属于任何追踪的日志，这些内容不会保存'],
  [/it holds no spans: it is an export of nothing/, '文件中没有 span：这是一份空的导出'],
  [/no session came of it: /, '没有生成任何会话：'],
  [/it holds only logs.*/, '文件中只有日志，请同时导入这些追踪的 span'],
  [/its spans show no agent.*/, '这些 span 中没有 Navlog 能识别的智能体、模型调用或工具调用，详见“数据来源”页面'],
  [/its traces are older than.*/, '这些追踪早于保留期限，内容不会保留'],
  [/the export that begins here is incomplete.*missing/, '从这里开始的导出不完整：缺少最后一行'],
  [/the export that ends here is incomplete.*missing/, '到这里结束的导出不完整：缺少第一行'],

  [/larger than the (\d+) MiB that one export request may be/, '超过了单个导出请求 $1 MiB 的上限'],
  [/, so the rest of the file was not read/, '，文件的其余部分未被读取'],
  [/(its|the) compressed data is damaged( \([^)]*\))?/, '压缩数据已损坏'],
  [/the data is cut off/, '数据被截断'],
  [/the array is cut off here, or a bracket or quote is missing/, '数组在这里被截断，或缺少括号或引号'],
  [/not an OTLP export request/, '不是 OTLP 导出请求'],
  [/not an OTLP (\w+) request in (\w+): /, '不是 $2 格式的 OTLP $1 请求：'],
  [/invalid JSON at position (\d+)/, 'JSON 在位置 $1 有误'],
  [/invalid JSON/, 'JSON 有误'],
  [
    /a field is longer than its message|index out of range: [\d +>]+|invalid wire type \d+ at offset \d+/,
    '数据已损坏或被截断',
  ],
  [/A request may hold (\d+) records\. Send smaller batches\./, '一个请求最多包含 $1 条记录，请分批导出'],
  [/The request takes too much memory\. Send smaller batches\./, '该请求占用内存过多，请分批导出'],

  [
    /it is Zipkin's JSON, which is not read\. Use an OTLP exporter/,
    '这是 Zipkin 的 JSON，无法读取。请改用 OTLP 导出器',
  ],
  [
    /it is a span as OpenTelemetry's console exporter prints it\. Use an OTLP exporter/,
    '这是控制台导出器打印的 span。请改用 OTLP 导出器',
  ],
  [/it is an answer from Jaeger that holds no trace/, '这是 Jaeger 的响应，但其中没有追踪'],
  [/it is a search result from Tempo\. Save each trace by its id/, '这是 Tempo 的搜索结果。请按 ID 逐个保存追踪'],
  [/it is an answer of Tempo's v2 API\. Ask Tempo for JSON/, '这是 Tempo v2 接口的响应。请让 Tempo 返回 JSON'],
  [/it is only a part of one, with no (\w+) around it/, '这只是请求的一部分，外层缺少 $1'],
  [/it is an error that a server answered with/, '这是服务器返回的错误信息'],
  [/it is some other message/, '这是其他类型的消息'],
  [/it holds (\w+), which go to (\S+?)(?=,|$)/, '其中含有 $1，应发送到 $2'],
  [/, and those were not stored/, '，这部分未被保存'],
  [/expected (\w+), not another key/, '应为 $1，实际是其他字段'],
  [/expected (\w+), not (\w+)/, '应为 $1，实际是 $2'],

  [/(\d+) rejected, because /, '$1 条被拒绝，原因：'],
  [
    /a (trace|span) id must be (\d+) bytes \((\d+) hex digits\), not all zero/,
    '$1 ID 必须是 $2 字节（$3 位十六进制数），且不能全为零',
  ],
  [/a value nests deeper than (\d+) levels/, '某个值的嵌套超过了 $1 层'],
  [/a trace may hold (\d+) MiB/, '一条追踪最大为 $1 MiB'],
  [
    /Tempo left out a part of the trace, which is past its size limit/,
    '该追踪超过了 Tempo 的大小上限，Tempo 省略了一部分',
  ],
  [
    /(each of )?(a span|a log record|the request|\w+) must be (an? \w+)/,
    (_, each, field, kind) => `${RECORDS[field] ?? field}${each ? ' 的每一项' : ' '}必须是${KINDS[kind] ?? kind}`,
  ],
];

/** A reason for which a file, or a part of it, was not imported. */
export const inChinese = (reason: string): string =>
  PHRASES.reduce((text, [english, chinese]) => text.replace(english, chinese as string), reason);
