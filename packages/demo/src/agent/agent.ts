import { BlockedError, type Message, modelCall, plan, turn } from '@navlog/sdk';
import type { World } from '../world.ts';
import { type AgentName, profileOf, type Site } from './profiles.ts';
import type { Arguments, ToolName } from './tools.ts';

export type Call = [tool: ToolName, args: Arguments];

export interface Attempt {
  ok: boolean;
  refusal?: BlockedError | undefined;
}

/** The tool definitions, which every request carries and a provider caches. */
const PREFIX_TOKENS = 1024;
const text = (role: string, content: string): Message => ({ role, parts: [{ type: 'text', content }] });
const tokensIn = (value: unknown): number => Math.ceil(Buffer.byteLength(JSON.stringify(value)) / 4);

let callCount = 0;

/** An agent loop over the real SDK, whose model says what a script tells it to. */
export class Agent {
  /** Tokens of an attachment, which the next model call reads besides its messages. */
  attachedTokens = 0;
  /** The service's own check, made between the model's request and the call. */
  ownCheck: (() => void) | undefined;
  readonly #world: World;
  readonly #name: AgentName;
  readonly #site: Site;
  #messages: Message[] = [];

  constructor(world: World, name: AgentName, site: Site) {
    this.#world = world;
    this.#site = site;
    this.#name = name;
  }

  /** Starts a turn. Of the earlier ones the model keeps what was said, and drops the tool calls. */
  hear(input: string): void {
    this.#messages = [...this.#messages.filter(({ parts }) => parts[0]?.type === 'text'), text('user', input)];
  }

  /** Keeps the answer that the customer got, which a policy may have replaced. */
  answered(answer: string): void {
    this.#messages.push(text('assistant', answer));
  }

  /** Each step depends on the one before. */
  plan(summary: string, steps: [tool: ToolName, title: string][]): void {
    this.#world.timeline.pass(15);
    const items = steps.map(([tool, title], index) => ({
      id: `${index + 1}`,
      title,
      tool,
      dependsOn: index ? [`${index}`] : [],
    }));
    plan(items, { summary });
  }

  async use(...call: Call): Promise<Attempt> {
    const [attempt] = await this.useAll([call]);
    return attempt as Attempt;
  }

  /** The model asks for the calls together. A refusal or a failure goes back to it as the call's result. */
  async useAll(calls: Call[]): Promise<Attempt[]> {
    const parts = calls.map(([name, args]) => ({
      type: 'tool_call' as const,
      id: `call_${++callCount}`,
      name,
      arguments: args,
    }));
    this.#messages.push(this.#generate({ role: 'assistant', parts }));
    const attempts: Attempt[] = [];
    for (const { id, name, arguments: args } of parts) {
      this.ownCheck?.();
      this.#world.timeline.pass(3);
      const result = await this.#world.tools[name](args).catch((error: Error) => error);
      const failed = result instanceof Error;
      const response = failed ? result.message : result;
      this.#messages.push({
        role: 'tool',
        parts: [{ type: 'tool_call_response', id, response, is_error: failed || undefined }],
      });
      attempts.push({ ok: !failed, refusal: result instanceof BlockedError ? result : undefined });
    }
    return attempts;
  }

  say(answer: string): string {
    this.#generate(text('assistant', answer));
    return answer;
  }

  /** A model call that the provider turns down. */
  breakDown(error: Error): string {
    this.#generate(error);
    return '';
  }

  delegate(name: AgentName, task: string, script: (helper: Agent) => Promise<string>): Promise<string> {
    const helper = new Agent(this.#world, name, this.#site);
    helper.hear(task);
    this.#world.timeline.pass(5);
    return turn({ agent: name, input: task }, () => script(helper));
  }

  #generate(output: Message | Error): Message {
    const { timeline, random } = this.#world;
    const profile = profileOf(this.#name, this.#site, timeline.shareAt(timeline.clock()));
    const inputTokens = PREFIX_TOKENS + this.attachedTokens + tokensIn([profile.system, this.#messages]);
    const outputTokens = tokensIn(output);
    const cachedInputTokens = this.#messages.length > 1 ? PREFIX_TOKENS : 0;
    timeline.pass(4);
    return modelCall({ ...profile, input: this.#messages }, (report) => {
      timeline.pass(random.around(450 + outputTokens * 14 + inputTokens / 12));
      if (output instanceof Error) throw output;
      const finishReason = output.parts[0]?.type === 'tool_call' ? 'tool_call' : 'stop';
      report({ output: [output], finishReason, usage: { inputTokens, outputTokens, cachedInputTokens } });
      return output;
    });
  }
}
