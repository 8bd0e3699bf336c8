// A long conversation with a support agent, whose every model call is sent the history so far.
import { type LoadSpan, textMessage } from './load/play-turn.ts';
import { createRandom } from './load/random.ts';

/** By default the oldest turns leave the context when it grows past this, which 200 turns do not reach. */
const CONTEXT_CHARS = 500_000;
export const INVENTED_ID = 'RF-7741-QZ';

const SYSTEM = 'You help the customers of a shop. Look an order up before you refund it, and be brief. '.repeat(40);
const GOODS = ['steel kettle', 'oak side table', 'wool blanket', 'desk lamp', 'cast iron pan', 'linen curtains'];

/** The spans of each turn. The last one refunds under an id that is found nowhere. */
export function* playSupportSession(
  session: string,
  turns: number,
  contextChars = CONTEXT_CHARS,
): Generator<LoadSpan[]> {
  const random = createRandom(turns + session.length);
  const history: string[] = [];
  let [chars, clockMs] = [0, Date.now() - 86_400_000];
  const say = (message: object): string => {
    const json = JSON.stringify(message);
    history.push(json);
    chars += json.length;
    return `[${json}]`;
  };
  const number = (below: number): number => Math.floor(random.float() * below);

  for (let turn = 1; turn <= turns; turn++) {
    while (chars > contextChars) for (const dropped of history.splice(0, 4)) chars -= dropped.length;
    const [traceId, rootId, startMs] = [crypto.randomUUID().replaceAll('-', ''), random.hex(16), clockMs + 5000];
    clockMs = startMs;
    const span = (name: string, attributes: LoadSpan['attributes']): LoadSpan => ({
      ...{ traceId, spanId: random.hex(16), parentSpanId: rootId, name, kind: 1 },
      ...{ startMs: ++clockMs, endMs: ++clockMs, attributes },
    });
    const chat = (reply: object): LoadSpan =>
      span('chat gpt-4o', {
        'gen_ai.operation.name': 'chat',
        'gen_ai.request.model': 'gpt-4o',
        'gen_ai.usage.input_tokens': chars >> 2,
        'gen_ai.usage.output_tokens': 40,
        'gen_ai.system_instructions': JSON.stringify([{ type: 'text', content: SYSTEM }]),
        'gen_ai.input.messages': `[${history.join(',')}]`,
        'gen_ai.output.messages': say(reply),
      });

    const [order, id] = [`A-${10_000 + turn}`, `call_${turn}`];
    const name = turn === turns ? 'refund' : 'lookup_order';
    const args = turn === turns ? { order, refund_id: INVENTED_ID, amount: 1234.56 } : { order };
    const items = Array.from({ length: 10 }, () => ({
      sku: `SKU-${number(1e6)}`,
      title: GOODS[number(GOODS.length)],
      price: number(20_000) / 100,
      status: 'left the warehouse and is with the carrier',
      due: `2026-06-${10 + number(18)}`,
    }));
    const result = JSON.stringify({ order, customer_name: 'Mia Li', items });
    const input = say(textMessage('user', `Where is order ${order}? It should have come last week.`));
    const asking = chat({ role: 'assistant', parts: [{ type: 'tool_call', id, name, arguments: args }] });
    const tool = span(`execute_tool ${name}`, {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': name,
      'gen_ai.tool.call.id': id,
      'gen_ai.tool.call.arguments': JSON.stringify(args),
      'gen_ai.tool.call.result': result,
    });
    say({ role: 'tool', parts: [{ type: 'tool_call_response', id, response: result }] });
    const answering = chat(
      textMessage('assistant', `Order ${order} is with the carrier, and is due ${items[0]?.due}.`),
    );
    const root = span('invoke_agent support', {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.conversation.id': session,
      'gen_ai.input.messages': input,
      'gen_ai.output.messages': answering.attributes['gen_ai.output.messages'] as string,
    });
    yield [asking, tool, answering, { ...root, spanId: rootId, parentSpanId: undefined, startMs }];
  }
}
