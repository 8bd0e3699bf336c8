import { refusalText } from '../../record/gate/blocked-error.ts';
import { runTool, type ToolRequest } from '../../record/tools/run-tool.ts';
import { currentRuntime } from '../../record/turns/runtime.ts';
import { at, patch } from '../../support/patch.ts';
import type { LangChainMessage } from './messages.ts';

interface RunManager {
  handleToolEvent?(event: unknown): Promise<void>;
}

interface Tool {
  name: string;
  responseFormat?: string;
  _call(input: unknown, runManager?: RunManager, config?: unknown): unknown;
}

type CallArgs = [input: { type?: string; id?: string }, config?: { toolCall?: { id?: string } }, ...rest: unknown[]];

/** LangGraph pauses and redirects a run by throwing. */
export function isGraphSignal(error: unknown): boolean {
  return Boolean(at(error instanceof Error ? error : undefined, 'is_bubble_up'));
}

export function isLangChainTool(value: unknown): value is Tool {
  const { _call, call, schema } = Object(value);
  return typeof _call === 'function' && typeof call === 'function' && schema !== undefined;
}

export function hookLangChainTools(prototype: object | undefined): void {
  patch<Tool, CallArgs, Promise<unknown>>(prototype, 'call', (call) => {
    return async function (...args) {
      if (!currentRuntime()) return call.apply(this, args);
      const [input, config] = args;
      const callId = (input?.type === 'tool_call' ? input.id : undefined) ?? config?.toolCall?.id;
      const hasArtifact = this.responseFormat === 'content_and_artifact';
      let refused = false;

      // Between parsing the arguments and formatting the result, the check sees what the tool sees.
      const checked: Tool['_call'] = async (parsed, runManager, runConfig) => {
        const request = { hook: 'langchain', name: this.name, callId, arguments: parsed, ...envelope(hasArtifact) };
        try {
          return await runTool(request, async () => drain(await this._call(parsed, runManager, runConfig), runManager));
        } catch (error) {
          // With no call id no model is waiting for the result, and the caller gets the error.
          const text = callId === undefined ? undefined : refusalText(error);
          if (text === undefined) throw error;
          refused = true;
          return hasArtifact ? [text, undefined] : text;
        }
      };
      const view = new Proxy(this, { get: (tool, key) => (key === '_call' ? checked : Reflect.get(tool, key)) });
      const output = await call.apply(view, args);
      return refused && isToolMessage(output) ? Object.assign(output, { status: 'error' }) : output;
    };
  });
}

function envelope(hasArtifact: boolean): Pick<ToolRequest, 'read' | 'mask' | 'controlFlow'> {
  return {
    controlFlow: (error) => (isGraphSignal(error) ? (at(Object(error), 'interrupts') ? 'pause' : 'jump') : undefined),
    read(result) {
      const content = hasArtifact && Array.isArray(result) ? result[0] : result;
      const [message] = toolMessagesIn(content);
      return message ? { value: message.content, failed: message.status === 'error' } : { value: content };
    },
    mask(result, hide) {
      const maskContent = (content: unknown): unknown => {
        const messages = toolMessagesIn(content);
        for (const message of messages) Object.assign(message, { content: hide(message.content) });
        return messages.length > 0 || at(Object(content), 'lc_direct_tool_output') ? content : hide(content);
      };
      return hasArtifact && Array.isArray(result) ? [maskContent(result[0]), result[1]] : maskContent(result);
    },
  };
}

function isToolMessage(value: unknown): value is LangChainMessage {
  return typeof value === 'object' && value !== null && 'tool_call_id' in value && 'content' in value;
}

/** A tool may return its own message, or a LangGraph `Command` that holds some. */
function toolMessagesIn(result: unknown): LangChainMessage[] {
  return [at(Object(result), 'update.messages') ?? result].flat().filter(isToolMessage);
}

/** A tool that is a generator reports its progress as it goes, and returns its result at the end. */
async function drain(result: unknown, runManager: RunManager | undefined): Promise<unknown> {
  if (Object.prototype.toString.call(result) !== '[object AsyncGenerator]') return result;
  const generator = result as AsyncGenerator;
  for (let step = await generator.next(); ; step = await generator.next()) {
    if (step.done) return step.value;
    await runManager?.handleToolEvent?.(step.value);
  }
}
