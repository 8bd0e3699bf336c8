import { currentFrame } from '../../record/turns/frame.ts';
import { currentRuntime } from '../../record/turns/runtime.ts';
import { holderOf, patch } from '../../support/patch.ts';
import { safely } from '../../warn.ts';
import { FrameworkCall, isDelegated } from '../framework-call.ts';
import { type AgentReply, type AgentRequest, gatherEvents, readReply, readRequest, type StreamEvent } from './items.ts';
import { hookWebSocket } from './websocket.ts';

/** Hooks the models that a provider gives out by name. */
export function hookProvider(provider: unknown): void {
  patch<object, unknown[], Promise<unknown>>(holderOf(provider, 'getModel'), 'getModel', (getModel) => {
    return async function (...args) {
      const model = await getModel.apply(this, args);
      hookModel(model);
      return model;
    };
  });
}

export function hookModel(model: unknown): void {
  if (typeof model !== 'object' || model === null) return;
  safely('a model', () => {
    hookWebSocket(model);
    patch<object, [AgentRequest], Promise<AgentReply>>(holderOf(model, 'getResponse'), 'getResponse', (respond) => {
      return async function (request) {
        const call = await startCall(this, request);
        if (!call) return respond.call(this, request);
        const reply = await call.respond(() => respond.call(this, request), readReply);
        leaveToRunner(call);
        return reply;
      };
    });
    const streamer = holderOf(model, 'getStreamedResponse');
    if (!streamer) return;
    patch<object, [AgentRequest], AsyncIterable<StreamEvent>>(streamer, 'getStreamedResponse', (stream) => {
      return async function* (request) {
        const call = await startCall(this, request);
        if (!call) return yield* stream.call(this, request);
        const events = await call.send(async () => stream.call(this, request));
        yield* call.relay(events[Symbol.asyncIterator](), gatherEvents());
        leaveToRunner(call);
      };
    });
  });
}

async function startCall(model: object, request: AgentRequest): Promise<FrameworkCall | undefined> {
  // Only a runner sets this field. Nothing would judge the tools of a request that the application makes itself.
  const isRunners = 'toolsExplicitlyProvided' in request && currentFrame().turn !== undefined;
  if (!currentRuntime() || !isRunners || isDelegated()) return undefined;
  const { tools = [], handoffs = [] } = request;
  const owned = [
    ...tools.flatMap(({ type, name, namespace }) => (type === 'function' ? [name, `${namespace}.${name}`] : [])),
    ...handoffs.map(({ toolName }) => toolName),
  ];
  const seen = safely('a model request', () => readRequest(model, request)) ?? { input: [] };
  return FrameworkCall.start(seen, { ownsTool: (name) => owned.includes(name) });
}

/** The runner writes a result for a handoff, and for a call that it turns down, so none shows that a tool ran. */
function leaveToRunner({ model, frame }: FrameworkCall): void {
  for (const call of model.asked ?? []) if (frame.ownsTool?.(call.name)) call.refused = true;
}
