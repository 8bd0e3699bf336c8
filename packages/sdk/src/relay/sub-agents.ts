// No hook sees a tool call another model, so only its words show that a model wrote a request, and no user.
import { lastUserText } from '../messages/messages.ts';
import { isDistinctive, phrasesOf } from '../messages/phrases-of.ts';
import type { ProtocolRequest } from '../protocols/protocol.ts';
import type { Scope } from '../record/steps/scope.ts';
import type { OpenTurn } from '../record/turns/open-turn.ts';
import type { WaitingLoops } from '../record/turns/waiting-loops.ts';
import { digestOf } from './read-history.ts';

/** A task is known to other gateways for one to two of these. */
const TASK_PERIOD_MS = 300_000;

const toolsOf = ({ tools = [] }: ProtocolRequest): string => tools.map(({ name }) => name).join();

/** Tells the sub-agents of the turns that wait here from the many strangers who may type the same words. */
export class SubAgents {
  readonly #loops: WaitingLoops;
  readonly #tools = new WeakMap<OpenTurn, string>();

  constructor(loops: WaitingLoops) {
    this.#loops = loops;
  }

  /** Notes a turn that waits for results. Gives the keys under which another gateway knows the tasks that it has set. */
  note(turn: OpenTurn, request: ProtocolRequest, written: unknown[]): string[] {
    this.#tools.set(turn, toolsOf(request));
    const tasks = phrasesOf(written, turn.input).filter(isDistinctive);
    return tasks.flatMap((task) => [0, 1].map((later) => keyOfTask(task, turn.caller, later)));
  }

  /** `traceId` is that of the caller's own trace, if it has one. */
  askerOf(request: ProtocolRequest, scope: Scope, traceId: string | undefined): OpenTurn | undefined {
    const text = lastUserText(request.input);
    const tools = toolsOf(request);
    return this.#loops.authorOf(text, scope, (turn, phrase) => {
      const { session, user } = turn.caller;
      // A tool seldom tells the provider who the user is.
      if (session !== scope.session || (scope.user ?? user) !== user) return false;
      if (session !== undefined || scope.user !== undefined) return true;
      if (traceId && turn.span.parentSpanContext) return traceId === turn.traceId;
      // Who is offered the same tools is another user of the same agent, unless the agent has called itself.
      return tools !== this.#tools.get(turn) || (phrase === text && isDistinctive(phrase));
    });
  }
}

/** For a request that may be a task which a model has set at another gateway. */
export function taskKeysOf({ input }: ProtocolRequest, scope: Scope): string[] {
  const text = lastUserText(input);
  return text && isDistinctive(text) ? [keyOfTask(text, scope, 0)] : [];
}

function keyOfTask(task: string, { session }: Scope, later: number): string {
  return digestOf('task', session, task.trim(), String(Math.floor(Date.now() / TASK_PERIOD_MS) + later));
}
