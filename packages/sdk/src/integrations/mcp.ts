import { type Block, contentText } from '../record/content-parts.ts';
import { runTool } from '../record/run-tool.ts';
import { state } from '../record/state.ts';
import { patch } from './hooking/patch.ts';
import { refusalText } from './refusal.ts';

interface ToolResult {
  content?: Block[];
  structuredContent?: unknown;
  isError?: boolean;
}

type CallArgs = [params: { name: string; arguments?: unknown }, ...rest: unknown[]];

export function hookMcpClient(prototype: object | undefined): void {
  patch<object, CallArgs, Promise<ToolResult>>(prototype, 'callTool', (callTool) => {
    return async function (...args) {
      const [params] = args;
      if (!state.runtime || !params) return callTool.apply(this, args);
      try {
        const request = { hook: 'mcp', name: params.name, arguments: params.arguments ?? {}, read };
        return await runTool(request, () => callTool.apply(this, args));
      } catch (error) {
        // MCP reports a failed call as a result, for the model to read.
        const text = refusalText(error);
        if (text === undefined) throw error;
        return { isError: true, content: [{ type: 'text', text }] };
      }
    };
  });
}

function read({ content, structuredContent, isError }: ToolResult): { value: unknown; failed: boolean } {
  return { value: (isError ? undefined : structuredContent) ?? contentText(content), failed: isError === true };
}
