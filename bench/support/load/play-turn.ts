import type { Language } from './language.ts';
import type { Random } from './random.ts';
import type { Say } from './speaker.ts';
import { TOOLS, type Tool } from './tools.ts';

export interface LoadSpan {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  kind: number;
  startMs: number;
  endMs: number;
  /** Numbers are whole and not negative. */
  attributes: Record<string, string | number>;
}

export interface Session {
  namesOrder?: boolean;
  id: string;
  user: string;
  agent: string;
  language: Language;
  provider: string;
  model: string;
  say: Say;
  history: object[];
  turnsLeft: number;
  clockMs: number;
}

const KIND_INTERNAL = 1;
const KIND_CLIENT = 3;

export const textMessage = (role: string, content: string): object => ({ role, parts: [{ type: 'text', content }] });
const estimateTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 4);

/** A call with an amount has that much at stake. A session has one order, so its refunds are tries of one action. */
const stakeIn = ({ amount }: { amount?: string }, { currency }: Language): LoadSpan['attributes'] =>
  amount ? { 'decision.value.amount': amount, 'decision.value.currency': currency } : {};

function decide(
  random: Random,
  { language, say }: Session,
): { outcome: keyof Language['outcomes']; rule: string; reason: string } {
  const roll = random.float();
  if (roll < 0.85) return { outcome: 'allow', rule: 'default-allow', reason: say(language.outcomes.allow) };
  const [rule, reason] = random.pick(Object.entries(language.reasons));
  return { outcome: roll < 0.95 ? 'deny' : 'escalate', rule, reason: say(reason) };
}

/** Plays a session's next turn and returns its spans in the order they end, the root last. */
export function playTurn(random: Random, session: Session, policyVersion: string): LoadSpan[] {
  const { language, say, history } = session;
  const traceId = random.hex(32);
  const rootId = random.hex(16);
  const startMs = session.clockMs;
  const spans: LoadSpan[] = [];
  const refusals = new Set<string>();
  const compose = (phrases: string[]): string => say(phrases.join(language.space));

  function addChild(name: string, kind: number, durationMs: number, attributes: LoadSpan['attributes']): void {
    const from = session.clockMs;
    session.clockMs += durationMs;
    const spanId = random.hex(16);
    spans.push({
      traceId,
      spanId,
      parentSpanId: rootId,
      name,
      kind,
      startMs: from,
      endMs: session.clockMs,
      attributes,
    });
  }

  function chat(reply: object, finishReason: string): string {
    const input = JSON.stringify(history);
    const output = JSON.stringify([{ ...reply, finish_reason: finishReason }]);
    addChild(`chat ${session.model}`, KIND_CLIENT, random.int(300, 4000), {
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': session.provider,
      'gen_ai.request.model': session.model,
      'gen_ai.conversation.id': session.id,
      'gen_ai.usage.input_tokens': estimateTokens(input),
      'gen_ai.usage.output_tokens': estimateTokens(output),
      'gen_ai.input.messages': input,
      'gen_ai.output.messages': output,
    });
    history.push(reply);
    return output;
  }

  function attempt(tool: Tool, call: { id: string; arguments: object }): void {
    const { outcome, rule, reason } = decide(random, session);
    const identity = { 'gen_ai.tool.name': tool.name, 'gen_ai.tool.call.id': call.id };
    addChild(`verdict ${tool.name}`, KIND_INTERNAL, random.int(1, 15), {
      'decision.segment': 'verdict',
      'decision.verdict.outcome': outcome,
      'decision.verdict.rule': rule,
      'decision.verdict.reason': reason,
      'decision.verdict.policy_version': policyVersion,
      'decision.risk': tool.risk,
      ...identity,
      ...stakeIn(call.arguments, language),
    });
    let response: object = { error: outcome, reason };
    if (outcome === 'allow') {
      response = tool.result(say, random, language);
      addChild(`execute_tool ${tool.name}`, KIND_INTERNAL, random.int(20, 900), {
        'gen_ai.operation.name': 'execute_tool',
        ...identity,
        'gen_ai.tool.call.arguments': JSON.stringify(call.arguments),
        'gen_ai.tool.call.result': JSON.stringify(response),
      });
    } else {
      refusals.add(language.outcomes[outcome]);
    }
    history.push({ role: 'tool', parts: [{ type: 'tool_call_response', id: call.id, response }] });
  }

  const question = textMessage(
    'user',
    compose([
      random.pick(language.openers),
      random.pick(language.requests),
      ...(session.namesOrder && history.length === 1 ? [language.order] : []),
      ...random.sample(language.details, random.int(0, 2)),
      ...(random.chance(0.2) ? [random.pick(language.contacts)] : []),
    ]),
  );
  history.push(question);

  const tools = random.sample(TOOLS, random.int(1, 3));
  const rounds = tools.length > 1 && random.chance(0.75) ? [tools.slice(0, 1), tools.slice(1)] : [tools];
  for (const round of rounds) {
    const calls = round.map((tool) => ({
      type: 'tool_call',
      id: `call_${random.hex(16)}`,
      name: tool.name,
      arguments: tool.args(say),
    }));
    chat({ role: 'assistant', parts: calls }, 'tool_call');
    for (const [index, call] of calls.entries()) attempt(round[index] as Tool, call);
  }
  const answer = compose([...refusals, ...random.sample(language.answers, random.int(2, 4))]);
  const output = chat(textMessage('assistant', answer), 'stop');

  spans.push({
    traceId,
    spanId: rootId,
    name: `invoke_agent ${session.agent}`,
    kind: KIND_INTERNAL,
    startMs,
    endMs: session.clockMs,
    attributes: {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.agent.name': session.agent,
      'gen_ai.conversation.id': session.id,
      'user.id': session.user,
      'gen_ai.input.messages': JSON.stringify([question]),
      'gen_ai.output.messages': output,
    },
  });
  session.clockMs += random.int(5_000, 90_000);
  session.turnsLeft--;
  return spans;
}
