import { at } from '../support/patch.ts';
import { warnOnce } from '../warn.ts';
import { watchTransports } from '../wire/transports/watch-transports.ts';
import { hookLibraries } from './hooking/hook-libraries.ts';
import type { HookedModule, Library } from './hooking/library.ts';
import { hookChatModels } from './langchain/chat-models.ts';
import { hookGraphs } from './langchain/graphs.ts';
import { hookRetrievers } from './langchain/retrievers.ts';
import { hookSequences } from './langchain/sequences.ts';
import { hookLangChainTools } from './langchain/tools.ts';
import { hookMcpClient } from './mcp.ts';
import { hookModelClient } from './model-clients.ts';
import { hookRunner } from './openai-agents/runner.ts';
import { registerVercelAi } from './vercel-ai/telemetry.ts';

/** A module whose ESM and CommonJS files export a class to hook. */
function classIn(files: string[], name: string, hook: (prototype: object | undefined) => void): HookedModule {
  return { files, hook: (exports) => hook(at(exports, `${name}.prototype`)) };
}

const withMjs = (path: string): string[] => [`${path}.mjs`, `${path}.js`];
const withCjs = (path: string): string[] => [`${path}.js`, `${path}.cjs`];

const CLIENT_AT_WIRE = 'Its model calls are still recorded and checked, but a refused request fails with status 403.';
const FRAMEWORK_AT_WIRE =
  'Its calls to OpenAI, Anthropic and Gemini APIs, and the tools that they ask for, are still recorded and checked. Nothing else of it is.';
/** No model call need come before an MCP call, so the wire cannot stand in. */
const UNSUPPORTED_MCP: Pick<Library, 'otherwise' | 'refuse'> = {
  otherwise: 'An enforced policy refuses its tool calls. Install a supported version, or pass the client to wrap().',
  refuse(exports, problem) {
    if (at(exports, 'Client.prototype.callTool')) hookMcpClient(at(exports, 'Client.prototype'), problem);
  },
};

const LIBRARIES: Library[] = [
  {
    name: 'openai',
    otherwise: CLIENT_AT_WIRE,
    versions: { from: [5, 0], below: [8, 0] },
    via: ['@openai/agents', '@langchain/openai'],
    modules: [classIn(withMjs('client'), 'OpenAI', hookModelClient)],
  },
  {
    name: '@anthropic-ai/sdk',
    otherwise: CLIENT_AT_WIRE,
    versions: { from: [0, 50], below: [2, 0] },
    via: ['@langchain/anthropic'],
    modules: [classIn(withMjs('client'), 'BaseAnthropic', hookModelClient)],
  },
  // It has a registry of its own, so only its version is checked.
  { name: 'ai', otherwise: FRAMEWORK_AT_WIRE, versions: { from: [7, 0], below: [8, 0] }, modules: [] },
  {
    name: '@langchain/core',
    otherwise: FRAMEWORK_AT_WIRE,
    versions: { from: [1, 0], below: [2, 0] },
    via: ['langchain', '@langchain/langgraph'],
    modules: [
      classIn(withCjs('dist/language_models/chat_models'), 'BaseChatModel', hookChatModels),
      classIn(withCjs('dist/tools/index'), 'StructuredTool', hookLangChainTools),
      classIn(withCjs('dist/retrievers/index'), 'BaseRetriever', hookRetrievers),
      classIn(withCjs('dist/runnables/base'), 'RunnableSequence', hookSequences),
    ],
  },
  {
    name: '@langchain/langgraph',
    otherwise: FRAMEWORK_AT_WIRE,
    versions: { from: [1, 0], below: [2, 0] },
    via: ['langchain'],
    modules: [classIn(withCjs('dist/pregel/index'), 'Pregel', hookGraphs)],
  },
  {
    name: '@openai/agents-core',
    otherwise: FRAMEWORK_AT_WIRE,
    versions: { from: [0, 20], below: [1, 0] },
    via: ['@openai/agents'],
    modules: [classIn(withMjs('dist/run'), 'Runner', hookRunner)],
  },
  {
    name: '@modelcontextprotocol/sdk',
    ...UNSUPPORTED_MCP,
    versions: { from: [1, 10], below: [2, 0] },
    modules: [classIn(['dist/esm/client/index.js', 'dist/cjs/client/index.js'], 'Client', hookMcpClient)],
  },
  {
    name: '@modelcontextprotocol/client',
    ...UNSUPPORTED_MCP,
    versions: { from: [2, 0], below: [3, 0] },
    via: ['@openai/agents'],
    modules: [classIn(['dist/index.mjs', 'dist/index.cjs'], 'Client', hookMcpClient)],
  },
];

const INSTALLED = Symbol.for('navlog.hooks');

/** Once for a process. The hooks stay after `shutdown`, and pass calls straight on until the next `init`. */
export function installHooks(): Promise<void> {
  const shared = globalThis as { [INSTALLED]?: Promise<void> };
  watchTransports();
  registerVercelAi();
  shared[INSTALLED] ??= hookLibraries(LIBRARIES).catch((error) =>
    warnOnce('hooks', `Libraries could not be hooked (${error}). Pass your clients to wrap().`),
  );
  return shared[INSTALLED];
}
