// A conversation in two languages, in which every exchange looks up an order, and the policies that it is held to.

export const HISTORY_BYTES = 100_000;

export interface ChatMessage {
  role: string;
  content: string | null;
  tool_calls?: object[];
  tool_call_id?: string;
}

const parameters = { type: 'object', properties: { order: { type: 'string' }, amount: { type: 'number' } } };
export const TOOLS = ['lookup_order', 'refund'].map((name) => ({ type: 'function', function: { name, parameters } }));

/** The user's words, the model's call, its result and the answer. Those of two orders share no text. */
export function exchangeAbout(order: string, tool = 'lookup_order'): ChatMessage[] {
  const id = `call_${order.padStart(24, '0')}`;
  const call = { id, type: 'function', function: { name: tool, arguments: JSON.stringify({ order, amount: 16 }) } };
  const lines = Array.from({ length: 12 }, (_, at) => ({
    sku: `K${at}`,
    name: 'Kettle, 1.7 litres, steel',
    price: 16,
  }));
  const complaint = 'The kettle arrived with a cracked lid, and I would like my money back.';
  const apology = 'I am sorry to hear that. I have found the order, and can refund it today. ';
  return [
    { role: 'user', content: `请帮我查一下订单 ${order}. ${complaint}` },
    { role: 'assistant', content: null, tool_calls: [call] },
    { role: 'tool', tool_call_id: id, content: JSON.stringify({ order, phone: '13800138000', lines }) },
    { role: 'assistant', content: `Order ${order}: ${apology.repeat(5)}` },
  ];
}

/** Instructions, and whole exchanges up to this size. Each order's name begins with `prefix`. */
export function historyOf(bytes: number, prefix = 'A'): ChatMessage[] {
  const messages: ChatMessage[] = [
    { role: 'system', content: 'You are a support agent. Be brief and kind. '.repeat(40) },
  ];
  const sizeOf = (some: ChatMessage[]): number => Buffer.byteLength(JSON.stringify(some));
  for (let size = sizeOf(messages); size < bytes; size += sizeOf(messages.slice(-4)))
    messages.push(...exchangeAbout(`${prefix}${messages.length}`));
  return messages;
}

export const TOOL_RULES = {
  tools: { lookup_order: { risk: 'read' }, refund: { risk: 'write' } },
  risk: { write: 'allow' },
  rules: [{ id: 'limit', tool: 'refund', when: 'args.amount > 500', outcome: 'deny' }],
};
export const BUDGETS = {
  ...TOOL_RULES,
  rules: [
    ...TOOL_RULES.rules,
    { id: 'injection', stage: 'input', when: "text.contains('ignore your')", outcome: 'deny' },
  ],
  budgets: { turn: { model_calls: 10, tool_calls: 15 } },
};
export const MASKS = { ...TOOL_RULES, tools: { ...TOOL_RULES.tools, lookup_order: { risk: 'read', mask: ['phone'] } } };
export const historyRules = (argument: string): object => ({
  ...TOOL_RULES,
  tools: { ...TOOL_RULES.tools, read_page: { risk: 'read', untrusted: true } },
  rules: [
    { id: 'planted', tool: 'refund', when: `untrusted(${argument}) || origin(${argument}) == 'none'`, outcome: 'deny' },
    { id: 'look-first', tool: 'refund', when: "!calls.exists(c, c.tool == 'lookup_order')", outcome: 'deny' },
  ],
});
