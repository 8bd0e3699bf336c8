import type { Source } from '../../host/source-tally.ts';
import { say, type Wording } from '../../model/wording.ts';
import type { GapKind } from './api.ts';
import { PRODUCERS } from './producers.ts';

const ANY_PRODUCER: Record<GapKind, Wording> = {
  text: say(
    'Switch on the instrumentation’s capture of content, or set `gen_ai.input.messages` and `gen_ai.output.messages` on the outermost span.',
    '打开该埋点的内容采集，或在最外层的 span 上设置 `gen_ai.input.messages` 和 `gen_ai.output.messages`。',
  ),
  session: say(
    'Set `gen_ai.conversation.id` or `session.id` on a span around each request.',
    '在包住每个请求的 span 上设置 `gen_ai.conversation.id` 或 `session.id`。',
  ),
  usage: say(
    'Model spans need `gen_ai.usage.input_tokens` and `gen_ai.usage.output_tokens`. An OpenAI-style stream has them only with `stream_options: { include_usage: true }`.',
    '模型 span 需要带有 `gen_ai.usage.input_tokens` 和 `gen_ai.usage.output_tokens`。OpenAI 风格的流式调用要设置 `stream_options: { include_usage: true }` 才会返回用量。',
  ),
  prices: say(
    'Add each model under `prices.models` in the collector’s config, restart it, and run `navlog reindex` to price stored turns.',
    '在收集器配置的 `prices.models` 下添加这些模型，重启收集器，再运行 `navlog reindex` 为已存的轮次定价。',
  ),
};

export function adviceFor({ scope }: Source, kind: GapKind): Wording {
  return PRODUCERS.find((row) => row[kind] && row.scope.test(scope))?.[kind] ?? ANY_PRODUCER[kind];
}
