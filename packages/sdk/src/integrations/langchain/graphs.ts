import { AsyncLocalStorage } from 'node:async_hooks';
import { textOf } from '../../record/messages.ts';
import { Run } from '../../record/run.ts';
import { currentFrame, inFrame, type Runtime, state } from '../../record/state.ts';
import { toText } from '../../record/to-text.ts';
import { safely } from '../../warn.ts';
import { patch } from '../hooking/patch.ts';
import { withToolNodes } from './bound-tools.ts';
import { type Interrupt, recordInterrupts, recordResume } from './interrupts.ts';
import { inputText, messagesIn } from './messages.ts';
import { isGraphSignal } from './tools.ts';

/** LangGraph's `PregelLoop`: one run of a graph, however it was started. */
interface Loop {
  input?: { lg_name?: string; resume?: unknown } | null;
  output?: unknown;
  isNested?: boolean;
  status?: string;
  interruptBefore?: unknown[];
  interruptAfter?: unknown[];
  config?: { configurable?: { thread_id?: string } };
  checkpoint?: { id?: string; channel_values?: unknown };
  checkpointPendingWrites?: Array<[task: string, channel: string, value: Interrupt | Interrupt[]]>;
  finishAndHandleError(error?: { interrupts?: Interrupt[] }): Promise<boolean>;
}

interface Graph {
  name?: string;
  nodes?: object;
}

/** The graph whose caller waits for the whole result, so that its answer can still be withheld. */
const invoked = new AsyncLocalStorage<Graph>();

export function hookGraphs(prototype: object | undefined): void {
  patch<Graph, [{ loop: Loop }], Promise<void>>(prototype, '_runLoop', (runLoop) => {
    return function (params) {
      const { runtime } = state;
      const run = runtime && safely('a graph', () => startRun(runtime, this, params.loop));
      const play = (): Promise<void> => withToolNodes(this.nodes, () => runLoop.call(this, params));
      return run ? record(run, params.loop, play, invoked.getStore() === this) : play();
    };
  });
  patch<Graph, unknown[], unknown>(prototype, 'invoke', (invoke) => {
    return function (...args) {
      return state.runtime?.gate ? invoked.run(this, () => invoke.apply(this, args)) : invoke.apply(this, args);
    };
  });
}

function startRun(runtime: Runtime, { name }: Graph, loop: Loop): Run {
  const { input, checkpoint, config } = loop;
  const resumes = !input || input.lg_name === 'Command';
  const run = Run.start(runtime, currentFrame(), {
    input: inputText(resumes ? checkpoint?.channel_values : input),
    session: config?.configurable?.thread_id,
    name,
  });
  if (resumes && !loop.isNested) inFrame(run.frame, () => recordAnswers(loop));
  return run;
}

function recordAnswers({
  input,
  checkpoint,
  checkpointPendingWrites = [],
  interruptBefore,
  interruptAfter,
}: Loop): void {
  const waiting = checkpointPendingWrites.flatMap(([, channel, value]) => (channel === '__interrupt__' ? value : []));
  if (waiting.length > 0) recordResume(waiting, input?.resume);
  else if (interruptBefore?.length || interruptAfter?.length) recordResume([{ id: checkpoint?.id }], true);
}

async function record(run: Run, loop: Loop, play: () => Promise<void>, holdsAnswer: boolean): Promise<void> {
  let interrupts: Interrupt[] | undefined;
  const { finishAndHandleError } = loop;
  loop.finishAndHandleError = (error) => {
    interrupts = error?.interrupts;
    return finishAndHandleError.call(loop, error);
  };

  await run.admit();
  try {
    await inFrame(run.frame, play);
  } catch (error) {
    if (isGraphSignal(error)) run.concludeStreamed(undefined);
    else run.fail(error);
    throw error;
  }
  if (interrupts) {
    // A breakpoint set with `interruptBefore` or `interruptAfter` asks no question.
    const asked = interrupts.length > 0 ? interrupts : [{ id: loop.checkpoint?.id, value: loop.status }];
    safely('an interrupt', () => inFrame(run.frame, () => recordInterrupts(asked)));
    return run.concludeStreamed(undefined);
  }
  const answer = safely('an answer', () => answerOf(loop.output));
  return holdsAnswer ? run.conclude(answer) : run.concludeStreamed(answer);
}

function answerOf(output: unknown): string | undefined {
  const { structuredResponse, answer } = Object(output);
  const messages = structuredResponse === undefined ? messagesIn(output) : undefined;
  const last = messages?.at(-1);
  if (!last) return toText(structuredResponse ?? answer ?? output);
  const [part] = last.parts;
  if (part?.type === 'tool_call_response') return toText(part.response);
  return last.role === 'assistant' ? textOf(last) : undefined;
}
