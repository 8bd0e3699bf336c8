import { currentFrame, type Frame } from '../../record/turns/frame.ts';
import { andThen } from '../../support/maybe-promise.ts';
import { patch } from '../../support/patch.ts';

const masked = new WeakSet<Frame>();

/**
 * The telemetry hook can stop a tool but never sees its result, so the mask has to go on the tool itself.
 * A result that did not pass the mask must not reach the model.
 */
export async function executeMasked<T>(tool: object | undefined, execute: () => PromiseLike<T>): Promise<T> {
  const frame = currentFrame();
  if (!frame.tool?.hide) return execute();
  const withheld = new Error('The policy masks fields of this tool, which needs telemetry.recordInputs to be on.');
  if (!tool) throw withheld;
  patch<object, unknown[], unknown>(tool, 'execute', (original) => {
    return function (...args) {
      const inside = currentFrame();
      const hide = inside.tool?.hide;
      const result = original.apply(this, args);
      if (!hide) return result;
      masked.add(inside);
      return isAsyncIterable(result) ? maskEach(result, hide) : andThen(Promise.resolve(result), hide);
    };
  });
  const outcome = await execute();
  if (!masked.has(frame)) throw withheld;
  return outcome;
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.asyncIterator in value;
}

async function* maskEach(results: AsyncIterable<unknown>, hide: (value: unknown) => unknown): AsyncGenerator<unknown> {
  for await (const result of results) yield hide(result);
}
