export interface Prompt {
  /** What the user said last. */
  input: string;
  tools: string[];
  /** The tool results since the model last spoke. */
  results: string[];
  /** The tool that the request forces by name. */
  forced?: string;
}

export interface Reply {
  /** In the pieces that a stream sends. */
  text: string[];
  calls: Array<{ id: string; name: string; args: object }>;
  /** Reasoning, also in pieces. Each protocol signs it in its own way. */
  thinking?: string[];
}

export const USAGE = { input: 100, cached: 40, output: 20, reasoning: 5 };

const REFUND = /refund (\d+)/i;

let calls = 0;

/**
 * A model that calls the tools named in the input, or else the first on offer, and then quotes their results.
 * `Refund 900 on order A1` calls `refund` with that order and amount. With `THINK` in the input it reasons first.
 * `as call_0` fixes the id, as some compatible servers do.
 */
export function script(prompt: Prompt): Reply {
  return { ...nextMove(prompt), ...(prompt.input.includes('THINK') && { thinking: ['Let me ', 'think.'] }) };
}

function nextMove({ input, tools, results, forced }: Prompt): Reply {
  if (results.length > 0) return { text: ['Found: ', results.join(' & ')], calls: [] };
  if (forced) return { text: [], calls: [callOf(forced, input)] };
  if (input.includes('JSON')) return { text: ['{"status":', '"shipped"}'], calls: [] };
  if (tools.length === 0) return { text: ['Hello ', 'there.'], calls: [] };
  const named = tools.filter((tool) => input.includes(tool) || (tool === 'refund' && REFUND.test(input)));
  return { text: [], calls: (named.length > 0 ? named : tools.slice(0, 1)).map((name) => callOf(name, input)) };
}

const callOf = (name, input) => ({
  id: /as (call_\d+)/.exec(input)?.[1] ?? `call_m${++calls}`,
  name,
  args: argumentsOf(name, input),
});

function argumentsOf(name, input) {
  if (name.startsWith('ask_')) return { input: 'Say hello.' };
  if (name.startsWith('transfer_')) return {};
  if (input.includes('JSON')) return { status: 'shipped' };
  const order = /[A-Z]\d+/.exec(input)?.[0] ?? 'A1';
  const amount = name === 'refund' && REFUND.exec(input)?.[1];
  return amount ? { order, amount: Number(amount) } : { order };
}
