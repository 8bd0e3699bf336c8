import { currentFrame, inFrame } from '../../record/turns/frame.ts';
import { Run } from '../../record/turns/run.ts';
import { currentRuntime } from '../../record/turns/runtime.ts';
import { at, patch } from '../../support/patch.ts';
import { safely } from '../../warn.ts';
import { EVENT_STREAMS, holdStreams } from './held-streams.ts';
import { inputText } from './messages.ts';

type RunArgs = [input: unknown, config?: { configurable?: { sessionId?: string; thread_id?: string } }];

/** Makes one turn of a chain that holds a model. In a graph or a turn, a chain is only a part of that. */
export function hookSequences(prototype: object | undefined): void {
  patch<object, RunArgs, Promise<unknown>>(prototype, 'invoke', (invoke) => {
    return async function (...args) {
      const run = startRun(this, args);
      if (!run) return invoke.apply(this, args);
      await run.admit();
      const output = await inFrame(run.frame, () => invoke.apply(this, args)).catch((error) => {
        run.fail(error);
        throw error;
      });
      await run.conclude(typeof output === 'string' ? output : run.turn.lastModelText);
      return output;
    };
  });

  patch<object, RunArgs, AsyncGenerator>(prototype, '_streamIterator', (stream) => {
    return async function* (...args) {
      const run = startRun(this, args);
      if (!run) return yield* stream.apply(this, args);
      await run.admit();
      const isHeld = await run.turn.holdsText();
      const { pieces, answer } = run.tap(stream.apply(this, args), isHeld);
      if (!isHeld) return yield* pieces;
      const held = await Array.fromAsync(pieces);
      await run.release(answer());
      yield* held;
    };
  });
  holdStreams(prototype, ...EVENT_STREAMS);
}

function startRun(sequence: object, [input, config]: RunArgs): Run | undefined {
  const runtime = currentRuntime();
  const frame = currentFrame();
  if (!runtime || (frame.turn && !frame.turn.ended)) return undefined;
  return safely('a chain', () => {
    const models = countModels(sequence);
    // A prompt piped into a model may be one step of a hand-written loop, whose turn the model's own hook keeps.
    if (models === 0 || (models === 1 && countModels(at(sequence, 'last')) === 1)) return undefined;
    const session = config?.configurable?.sessionId ?? config?.configurable?.thread_id;
    return Run.start(runtime, frame, { input: inputText(input), session });
  });
}

function countModels(runnable: unknown): number {
  const { steps, bound, runnable: primary, mapper, _modelType } = Object(runnable);
  if (_modelType) return 1;
  const inner: unknown[] = [...Object.values(steps ?? {}), bound, primary, mapper].filter(Boolean);
  return inner.reduce<number>((count, step) => count + countModels(step), 0);
}
