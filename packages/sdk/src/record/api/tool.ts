import type { Risk } from '../../conventions.ts';
import type { Cost } from '../../messages/messages.ts';
import { isAsyncFunction, isAsyncGeneratorFunction, isPromise, promised } from '../../support/maybe-promise.ts';
import { noteHookedTool } from '../tools/hooked-tools.ts';
import { runTool, type ToolRequest } from '../tools/run-tool.ts';
import { streamTool } from '../tools/stream-tool.ts';
import { currentFrame } from '../turns/frame.ts';
import { currentRuntime } from '../turns/runtime.ts';

export interface ToolOptions<Args extends unknown[] = unknown[]> {
  risk?: Risk | undefined;
  /** The price of one call. */
  cost?: Cost | undefined;
  /** The id of the plan item that the tool carries out, where the plan does not name the tool. */
  planStep?: string | undefined;
  /** What to record and check as the arguments. By default the only parameter, or an array of several. */
  arguments?: (...args: Args) => unknown;
}

/**
 * Wraps a function so that its calls are recorded and, with a policy, checked first.
 * A refused call fails with `BlockedError`: an `async` function rejects, and a synchronous one throws.
 *
 * @example const refund = tool('refund', async ({ order, amount }) => pay(order, amount), { risk: 'write' });
 */
export function tool<Args extends unknown[], Result, This = unknown>(
  name: string,
  fn: (this: This, ...args: Args) => Result,
  options: ToolOptions<Args> = {},
): (this: This, ...args: Args) => Result {
  noteHookedTool(name);
  let returnsPromise = isAsyncFunction(fn);
  const yields = isAsyncGeneratorFunction(fn);

  /** A client's tool runner passes a context too, which a function of one parameter never asked for. */
  function isAskedFor(first: unknown): boolean {
    const clues = { tool: name, arguments: first };
    return (
      fn.length <= 1 &&
      currentRuntime()?.loops.frameFor(currentFrame(), clues).turn?.asked.find(clues, true) !== undefined
    );
  }

  function requestOf(args: Args): ToolRequest {
    const given = options.arguments
      ? options.arguments(...args)
      : args.length > 1 && !isAskedFor(args[0])
        ? args
        : args[0];
    const { risk, cost, planStep } = options;
    return { hook: 'tool', name, arguments: given, risk, cost, planStep, isSync: !returnsPromise && !yields };
  }

  function recorded(this: This, ...args: Args): Result {
    if (!currentRuntime()) return fn.apply(this, args);
    const execute = (): Result => {
      const result = fn.apply(this, args);
      returnsPromise ||= isPromise(result);
      return result;
    };
    if (yields) return streamTool(currentFrame(), requestOf(args), execute as () => AsyncIterator<unknown>) as Result;
    const call = (): unknown => runTool(requestOf(args), execute);
    return (returnsPromise ? promised(call) : call()) as Result;
  }
  return Object.defineProperties(recorded, { name: { value: fn.name || name }, length: { value: fn.length } });
}
