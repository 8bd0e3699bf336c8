import { AsyncLocalStorage } from 'node:async_hooks';
import { type Block, contentText } from '../messages/content-parts.ts';
import { maskData } from '../messages/mask-data.ts';
import { verdict } from '../record/api/verdict.ts';
import { BlockedError, refusalText, UNCHECKED_CALL } from '../record/gate/blocked-error.ts';
import { listingOf, noteHookedTool } from '../record/tools/hooked-tools.ts';
import { runTool } from '../record/tools/run-tool.ts';
import { currentFrame } from '../record/turns/frame.ts';
import { currentRuntime, loadedGate } from '../record/turns/runtime.ts';
import { patch } from '../support/patch.ts';
import { RecentMap } from '../support/recent-map.ts';

interface Params {
  name: string;
  arguments?: unknown;
  task?: object;
  taskId?: string;
}

interface Result {
  content?: Block[];
  structuredContent?: unknown;
  isError?: boolean;
  tools?: Array<{ name: string }>;
  task?: { taskId?: string };
  taskId?: string;
  result?: unknown;
}

interface Client {
  [UNSUPPORTED]?: string | undefined;
}

type RequestArgs = [request: { method: string; params?: Params }, schema?: unknown, options?: { task?: object }];

const UNSUPPORTED = Symbol.for('navlog.unsupported');

/** The call that `callTool` has judged, and is about to send with `request`. */
const judged = new AsyncLocalStorage<Params>();
const toolOfTask = new RecentMap<string>();

/**
 * Every way of calling a tool ends in `request`. `callTool` is hooked as well, so that it checks a result against the
 * tool's schema before the mask changes it. With `unsupported`, which says why, an enforced policy refuses every call.
 */
export function hookMcpClient(prototype: object | undefined, unsupported?: string): void {
  patch<Client, [Params | undefined, ...unknown[]], Promise<Result>>(prototype, 'callTool', (call) => {
    return function (...args) {
      const [params] = args;
      const send = (): Promise<Result> => call.apply(this, args);
      return currentRuntime() && params
        ? callTool(this, params, () => judged.run(params, send)).catch(toResult)
        : send();
    };
  });
  patch<Client, RequestArgs, Promise<Result>>(prototype, 'request', (request) => {
    return function (...args) {
      const [{ method, params }, , options] = args;
      const send = (): Promise<Result> => request.apply(this, args);
      if (method === 'tools/list') return send().then(noteTools);
      if (!currentRuntime() || !params) return send();
      if (method === 'tasks/result' || method === 'tasks/get')
        return send().then((result) => maskTask(params, method, result));
      if (method !== 'tools/call' || judged.getStore() === params) return send();
      const called = callTool(this, params, send);
      // A request for a task can only be answered with one.
      return (options?.task ?? params.task) ? called : called.catch(toResult);
    };
  });
  // `wrap` vouches for a version, also before `init`.
  if (unsupported && prototype && UNSUPPORTED in prototype) return;
  Object.defineProperty(prototype, UNSUPPORTED, { value: unsupported, configurable: true });
}

async function callTool(
  client: Client,
  { name, arguments: args = {} }: Params,
  send: () => Promise<Result>,
): Promise<Result> {
  const problem = client[UNSUPPORTED];
  // The hook on a framework's tool of this name has applied the policy already.
  if (problem && currentFrame().tool?.call.name !== name && (await loadedGate())?.stopsCalls) {
    const refusal = { ...UNCHECKED_CALL, stage: 'tool', reason: problem } as const;
    verdict({ ...refusal, tool: name, arguments: args });
    const message = `${problem}, so the policy refuses the call. Install a supported version, or pass the client to wrap().`;
    throw new BlockedError({ ...refusal, tool: name, message });
  }
  const result = await runTool({ hook: 'mcp', name, arguments: args, read }, send);
  const taskId = result.task?.taskId ?? result.taskId;
  if (taskId) toolOfTask.set(taskId, name);
  return result;
}

/** MCP reports a failed call as a result, for the model to read. */
function toResult(error: unknown): Result {
  const text = refusalText(error);
  if (text === undefined) throw error;
  return { isError: true, content: [{ type: 'text', text }] };
}

function noteTools(result: Result): Result {
  for (const tool of result.tools ?? []) noteHookedTool(listingOf(tool));
  return result;
}

/** A task gives its result later: by itself in the first version of tasks, and inside the task's state in the second. */
async function maskTask({ taskId = '' }: Params, method: string, reply: Result): Promise<Result> {
  const mask = (await loadedGate())?.maskOf?.(toolOfTask.get(taskId));
  if (!mask) return reply;
  if (method === 'tasks/result') return maskData(reply, mask) as Result;
  return reply.result === undefined ? reply : { ...reply, result: maskData(reply.result, mask) };
}

function read(result: Result): { value: unknown; failed: boolean } {
  const { content, structuredContent, isError, task, taskId } = result;
  const value = (isError ? undefined : structuredContent) ?? contentText(content) ?? task ?? (taskId && result);
  return { value, failed: isError === true };
}
