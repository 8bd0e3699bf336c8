import { currentRuntime } from '../../record/turns/runtime.ts';
import { definerOf, holderOf, patch } from '../../support/patch.ts';
import { safely } from '../../warn.ts';
import { FrameworkCall, type Gatherer, isDelegated } from '../framework-call.ts';
import { bindingOf, type CallOptions, watchBindings } from './bound-tools.ts';
import { type Generated, gatherChunks, gatherEvents, readGenerated } from './gather.ts';
import { type MessageLike, readMessage } from './messages.ts';

interface ChatModel {
  getLsParams(options: unknown): { ls_provider?: string; ls_model_name?: string };
}

interface RunManager {
  handleLLMNewToken(...args: unknown[]): Promise<void>;
}

type CallArgs = [messages: MessageLike[], options?: CallOptions, runManager?: RunManager | undefined];

/** Each way of calling a model passes one of these. Every model's constructor calls the last, before a tool is bound. */
const ENTRANCES = ['_streamIterator', 'streamEvents', '_addVersion'];

/** Hooks the base class of every chat model, which leads to each provider's own class. A cached answer is no call. */
export function hookChatModels(base: object | undefined): void {
  for (const name of ['_generateUncached', ...ENTRANCES.filter((each) => base && each in base)]) {
    patch<object, unknown[], unknown>(base, name, (enter) => {
      return function (...args) {
        hookProvider(this);
        return enter.apply(this, args);
      };
    });
  }
}

export function hookChatModel(model: object): void {
  hookChatModels(definerOf(model, '_generateUncached'));
  hookProvider(model);
}

/** The provider's methods lie below LangChain's callbacks, so a reply that is held here has reached nobody. */
function hookProvider(model: object): void {
  safely('a model', () => {
    watchBindings(model);
    patch<ChatModel, CallArgs, Promise<Generated>>(holderOf(model, '_generate'), '_generate', (generate) => {
      return async function (...args) {
        const call = await startCall(this, args);
        if (!call) return generate.apply(this, args);
        return call.respond(() => generate.apply(this, withHeldTokens(call, args)), readGenerated);
      };
    });
    hookStream(model, '_streamResponseChunks', gatherChunks);
    hookStream(model, '_streamChatModelEvents', gatherEvents);
  });
}

function hookStream<Item>(model: object, method: string, gather: () => Gatherer<Item>): void {
  const holder = holderOf(model, method);
  // The base class's own stand for a provider that has none.
  if (!holder || Object.hasOwn(holder, '_generateCached')) return;
  patch<ChatModel, CallArgs, AsyncGenerator<Item>>(holder, method, (stream) => {
    return async function* (...args) {
      const call = await startCall(this, args);
      if (!call) return yield* await stream.apply(this, args);
      const items = await call.send(async () => stream.apply(this, withHeldTokens(call, args)));
      yield* call.relay(items[Symbol.asyncIterator](), gather());
    };
  });
}

async function startCall(model: ChatModel, [messages, options = {}]: CallArgs): Promise<FrameworkCall | undefined> {
  if (!currentRuntime() || isDelegated()) return undefined;
  const { ls_provider, ls_model_name } = safely('a model request', () => model.getLsParams(options)) ?? {};
  const input = safely('a model request', () => messages.map(readMessage)) ?? [];
  const { hooked = [], outputs = [] } = safely('bound tools', () => bindingOf(model, options)) ?? {};
  return FrameworkCall.start(
    { provider: ls_provider?.toLowerCase(), model: ls_model_name, input },
    { ownsTool: (name) => hooked.includes(name), isOutput: (name) => outputs.includes(name) },
  );
}

/** A provider hands each token to the callbacks by itself. */
function withHeldTokens(call: FrameworkCall, args: CallArgs): CallArgs {
  const [messages, options, runManager] = args;
  if (!runManager || !currentRuntime()?.gate) return args;
  const handleLLMNewToken = (...token: unknown[]): Promise<void> =>
    call.whenJudged(() => runManager.handleLLMNewToken(...token));
  return [messages, options, Object.assign(Object.create(runManager), { handleLLMNewToken })];
}
