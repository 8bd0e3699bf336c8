import { DECISION } from '../../conventions.ts';
import { type Block, contentText } from '../../messages/content-parts.ts';
import { currentFrame, type Frame, inFrame } from '../../record/turns/frame.ts';
import { Run } from '../../record/turns/run.ts';
import { currentRuntime, type Runtime, recordStep } from '../../record/turns/runtime.ts';
import { patch } from '../../support/patch.ts';
import { fromJsonText, toText } from '../../support/to-text.ts';
import { safely } from '../../warn.ts';
import { type FrameworkRequest, recordDecision, recordPause } from '../framework-approvals.ts';
import { type AgentTool, type CallDetails, interceptCall, releaseCall } from './function-tools.ts';
import { type Guardrail, watchGuardrails } from './guardrails.ts';
import { holdAnswer, type StreamedResult } from './held-answer.ts';
import { hookModel, hookProvider } from './models.ts';

interface Agent {
  name: string;
  model?: unknown;
  tools?: AgentTool[];
  inputGuardrails?: Guardrail[];
  outputGuardrails?: Guardrail[];
}

interface Interruption {
  name?: string;
  arguments?: string;
  agent?: Agent;
  functionToolStateKey?: string;
  rawItem: { id?: string; callId?: string };
}

type Input = string | Array<{ role?: string; content?: string | Block[] }>;

interface RunState {
  _originalInput: Input;
  _currentAgent?: Agent;
  _currentStep?: { type?: string; output?: string };
  _context: { isToolApproved(call: object): boolean | undefined };
  getInterruptions(): Interruption[];
}

interface RunResult {
  state: RunState;
  /** Only on a streamed result. */
  completed?: Promise<void>;
}

interface Runner {
  config?: { groupId?: string; model?: unknown; modelProvider?: unknown };
  inputGuardrailDefs?: Guardrail[];
  outputGuardrailDefs?: Guardrail[];
  on(event: string, listener: (context: unknown, ...args: never[]) => void): unknown;
}

type RunArgs = [agent: Agent, input: Input | RunState, options?: { conversationId?: string }];

const runFrames = new WeakSet<Frame>();
const listened = new WeakSet<Runner>();

/** Hooks the runner and not its tracing, which can only observe and is often switched off. */
export function hookRunner(prototype: object | undefined): void {
  patch<Runner, RunArgs, Promise<RunResult>>(prototype, 'run', (runAgent) => {
    return async function (...args) {
      const runtime = currentRuntime();
      if (runtime) listen(this);
      const run = runtime && safely('a run', () => startRun(runtime, this, args));
      if (!run) return runAgent.apply(this, args);

      await run.admit();
      const isHeld = await run.turn.holdsText();
      // A copy, since a handoff changes it.
      const frame = { ...run.frame };
      runFrames.add(frame);
      const result = await inFrame(frame, () => runAgent.apply(this, args)).catch((error) => {
        run.fail(error);
        throw error;
      });
      if (!result.completed) await run.conclude(settle(run, result));
      else if (isHeld) holdAnswer(result as RunResult & StreamedResult, () => run.release(settle(run, result)));
      result.completed?.then(
        () => (isHeld ? undefined : run.concludeStreamed(settle(run, result))),
        (error) => run.fail(error),
      );
      return result;
    };
  });
}

function startRun(runtime: Runtime, runner: Runner, [agent, given, options]: RunArgs): Run {
  const resumed = typeof given === 'object' && 'getInterruptions' in given ? given : undefined;
  const input = resumed?._originalInput ?? (given as Input);
  const run = Run.start(runtime, currentFrame(), {
    input: typeof input === 'string' ? input : contentText(input.findLast(({ role }) => role === 'user')?.content),
    session: runner.config?.groupId ?? options?.conversationId,
    name: agent.name,
  });
  watchAgent(resumed?._currentAgent ?? agent);
  // A sub-agent's interruptions are passed up, and recorded by the run that the application sees.
  if (resumed && !currentFrame().tool) safely('an approval', () => inFrame(run.frame, () => recordAnswers(resumed)));
  return run;
}

function listen(runner: Runner): void {
  if (listened.has(runner)) return;
  listened.add(runner);
  safely('a model', () => hookProvider(runner.config?.modelProvider));
  hookModel(runner.config?.model);
  watchGuardrails(runner.inputGuardrailDefs, 'input');
  watchGuardrails(runner.outputGuardrailDefs, 'output');
  runner.on('agent_tool_start', (_context, _agent: Agent, tool: AgentTool, details: CallDetails) => {
    // With a policy, a tool that cannot be intercepted must fail the run.
    if (currentRuntime()?.gate) interceptCall(tool, details);
    else if (currentRuntime()) safely('a tool call', () => interceptCall(tool, details));
  });
  runner.on('agent_tool_end', (_context, _agent: Agent, tool: AgentTool, _output: string, details: CallDetails) =>
    releaseCall(tool, details),
  );
  runner.on('agent_handoff', (_context, _from: Agent, to: Agent) => {
    watchAgent(to);
    const frame = currentFrame();
    recordStep(`handoff ${to.name}`, (span) => {
      span.set(DECISION.handoffTo, to.name);
      // The rest of the run goes below the handoff, which names the agent that takes those steps.
      if (runFrames.has(frame)) frame.span = span;
    });
  });
}

function watchAgent({ model, inputGuardrails, outputGuardrails, tools = [] }: Agent): void {
  hookModel(model);
  watchGuardrails(inputGuardrails, 'input');
  watchGuardrails(outputGuardrails, 'output');
  for (const tool of tools) {
    watchGuardrails(tool.inputGuardrails, 'tool');
    watchGuardrails(tool.outputGuardrails, 'output');
  }
}

function requestOf({ name, arguments: args, rawItem }: Interruption): FrameworkRequest {
  const callId = rawItem.callId ?? rawItem.id;
  return { id: callId, callId, tool: name, arguments: fromJsonText(args) };
}

function recordAnswers(resumed: RunState): void {
  for (const item of resumed.getInterruptions()) {
    const request = requestOf(item);
    const call = { callId: request.callId, agent: item.agent };
    const approved =
      resumed._context.isToolApproved({
        ...call,
        toolName: item.functionToolStateKey ?? item.name,
        functionTool: false,
      }) ?? resumed._context.isToolApproved({ callId: request.callId, toolName: item.name });
    if (approved !== undefined) recordDecision(request, approved);
  }
}

/** Records what the run is waiting for, and returns its answer if it has one. */
function settle(run: Run, { state: ended }: RunResult): string | undefined {
  return safely('the end of a run', () => {
    if (ended._currentStep?.type === 'next_step_final_output') return toText(ended._currentStep.output);
    const waiting = run.turn.parent ? [] : ended.getInterruptions();
    for (const item of waiting) inFrame(run.frame, () => recordPause('needs-approval', requestOf(item)));
    return undefined;
  });
}
