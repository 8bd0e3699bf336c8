import { AsyncLocalStorage } from 'node:async_hooks';
import { GEN_AI } from '../../conventions.ts';
import { textOf } from '../../messages/messages.ts';
import { startSpan } from '../../record/steps/spans.ts';
import { currentFrame, type Frame, inFrame } from '../../record/turns/frame.ts';
import { Run } from '../../record/turns/run.ts';
import { currentRuntime, type Runtime } from '../../record/turns/runtime.ts';
import { patch } from '../../support/patch.ts';
import { toText } from '../../support/to-text.ts';
import { safely } from '../../warn.ts';
import { withToolNodes } from './bound-tools.ts';
import { EVENT_STREAMS, holdStreams } from './held-streams.ts';
import { type Interrupt, recordInterrupts, recordResume } from './interrupts.ts';
import { inputText, messagesIn } from './messages.ts';
import { judgeNodes, type NodeLoop, type NodeRunner, nameNodes } from './nodes.ts';
import { isGraphSignal } from './tools.ts';

/** LangGraph's `PregelLoop`: one run of a graph, however it was started. */
interface Loop extends NodeLoop {
  input?: { lg_name?: string; resume?: unknown } | null;
  output?: unknown;
  isNested?: boolean;
  status?: string;
  interruptBefore?: unknown[];
  interruptAfter?: unknown[];
  config?: { configurable?: { thread_id?: string } };
  checkpointPendingWrites?: Array<[task: string, channel: string, value: Interrupt | Interrupt[]]>;
  finishAndHandleError(error?: { interrupts?: Interrupt[] }): Promise<boolean>;
}

interface Graph {
  name?: string;
  nodes?: object;
}

const DEFAULT_NAME = 'LangGraph';

/** The graph whose caller waits for the whole result, and sees nothing of it before. */
const invoked = new AsyncLocalStorage<Graph>();

export function hookGraphs(prototype: object | undefined): void {
  patch<Graph, [{ loop: Loop; runner: NodeRunner }], Promise<void>>(prototype, '_runLoop', (runLoop) => {
    return async function (params) {
      const runtime = currentRuntime();
      const { loop, runner } = params;
      const outer = currentFrame();
      const run = runtime && safely('a graph', () => startRun(runtime, this, loop));
      if (!run) return runLoop.call(this, params);
      const isStreamed = invoked.getStore() !== this;
      const isSubgraph = run.frame === outer && outer.node !== undefined;
      const play = async (): Promise<void> => {
        nameNodes(loop, runner);
        if ((isStreamed || run.turn.streams) && (await run.turn.holdsText())) {
          run.turn.streams = true;
          judgeNodes(run.turn, loop, runner);
        }
        const work = (): Promise<void> => withToolNodes(this.nodes, () => runLoop.call(this, params));
        return isSubgraph ? asSubAgent(runtime, outer, nameOf(this, outer), work) : work();
      };
      return record(run, loop, play, isStreamed);
    };
  });
  holdStreams(prototype, '_streamIterator', ...EVENT_STREAMS);
  patch<Graph, unknown[], unknown>(prototype, 'invoke', (invoke) => {
    return function (...args) {
      return currentRuntime()?.gate ? invoked.run(this, () => invoke.apply(this, args)) : invoke.apply(this, args);
    };
  });
}

/** A graph that was given no name is known by the node that runs it. */
function nameOf({ name }: Graph, { node }: Frame): string {
  return (name === DEFAULT_NAME ? undefined : name) ?? node ?? DEFAULT_NAME;
}

/** Names a subgraph's steps. It is no turn, since the input and the answer are the whole run's, and are judged there. */
async function asSubAgent(runtime: Runtime, outer: Frame, name: string, play: () => Promise<void>): Promise<void> {
  const span = startSpan(runtime, outer, `invoke_agent ${name}`);
  span.set(GEN_AI.operation, 'invoke_agent').set(GEN_AI.agentName, name);
  try {
    await inFrame({ ...outer, span }, play);
  } finally {
    span.end();
  }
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

async function record(run: Run, loop: Loop, play: () => Promise<void>, isStreamed: boolean): Promise<void> {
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
  return isStreamed ? run.release(answer) : run.conclude(answer);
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
