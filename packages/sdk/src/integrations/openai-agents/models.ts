import { currentFrame, type Frame, inFrame } from '../../record/state.ts';
import { tapIterator } from '../../record/tap-iterator.ts';
import { holderOf, patch } from '../hooking/patch.ts';

interface Request {
  tools?: Array<{ type: string; name: string }>;
  handoffs?: Array<{ toolName: string }>;
}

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
  patch<object, [Request], unknown>(holderOf(model, 'getResponse'), 'getResponse', (respond) => {
    return function (request) {
      return inFrame(frameOf(request), () => respond.call(this, request));
    };
  });
  patch<object, [Request], AsyncIterable<unknown>>(
    holderOf(model, 'getStreamedResponse'),
    'getStreamedResponse',
    (stream) => {
      return function (request) {
        const frame = frameOf(request);
        const tap = { item() {}, end() {}, fail() {}, around: <T>(read: () => T): T => inFrame(frame, read) };
        return tapIterator(stream.call(this, request)[Symbol.asyncIterator](), tap);
      };
    },
  );
}

function frameOf({ tools = [], handoffs = [] }: Request): Frame {
  const frame = currentFrame();
  if (!frame.seesTools) return frame;
  const ownsTool = (name: string): boolean =>
    tools.some((tool) => tool.type === 'function' && tool.name === name) ||
    handoffs.some(({ toolName }) => toolName === name);
  return { ...frame, ownsTool };
}
