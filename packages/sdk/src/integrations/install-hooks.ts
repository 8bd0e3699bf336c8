import { at } from '../support/patch.ts';
import { warnOnce } from '../warn.ts';
import { watchTransports } from '../wire/transports/watch-transports.ts';
import { hookLibraries } from './hooking/hook-libraries.ts';
import type { Library } from './hooking/library.ts';
import { hookChatModels } from './langchain/chat-models.ts';
import { hookGraphs } from './langchain/graphs.ts';
import { hookRetrievers } from './langchain/retrievers.ts';
import { hookSequences } from './langchain/sequences.ts';
import { hookLangChainTools } from './langchain/tools.ts';
import { hookMcpClient } from './mcp.ts';
import { hookModelClient } from './model-clients.ts';
import { hookRunner } from './openai-agents/runner.ts';
import { registerVercelAi } from './vercel-ai/telemetry.ts';

const twins = (path: string, ...endings: string[]): string[] => endings.map((ending) => `${path}.${ending}`);
const modelClient =
  (name: string) =>
  (exports: unknown): void =>
    hookModelClient(at(exports, `${name}.prototype`));
const mcpClient = (exports: unknown): void => hookMcpClient(at(exports, 'Client.prototype'));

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
    modules: [{ files: twins('client', 'mjs', 'js'), hook: modelClient('OpenAI') }],
  },
  {
    name: '@anthropic-ai/sdk',
    otherwise: CLIENT_AT_WIRE,
    versions: { from: [0, 50], below: [2, 0] },
    via: ['@langchain/anthropic'],
    modules: [{ files: twins('client', 'mjs', 'js'), hook: modelClient('BaseAnthropic') }],
  },
  // It has a registry of its own, so only its version is checked.
  { name: 'ai', otherwise: FRAMEWORK_AT_WIRE, versions: { from: [7, 0], below: [8, 0] }, modules: [] },
  {
    name: '@langchain/core',
    otherwise: FRAMEWORK_AT_WIRE,
    versions: { from: [1, 0], below: [2, 0] },
    via: ['langchain', '@langchain/langgraph'],
    modules: [
      {
        files: twins('dist/language_models/chat_models', 'js', 'cjs'),
        hook: (exports) => hookChatModels(at(exports, 'BaseChatModel.prototype')),
      },
      {
        files: twins('dist/tools/index', 'js', 'cjs'),
        hook: (exports) => hookLangChainTools(at(exports, 'StructuredTool.prototype')),
      },
      {
        files: twins('dist/retrievers/index', 'js', 'cjs'),
        hook: (exports) => hookRetrievers(at(exports, 'BaseRetriever.prototype')),
      },
      {
        files: twins('dist/runnables/base', 'js', 'cjs'),
        hook: (exports) => hookSequences(at(exports, 'RunnableSequence.prototype')),
      },
    ],
  },
  {
    name: '@langchain/langgraph',
    otherwise: FRAMEWORK_AT_WIRE,
    versions: { from: [1, 0], below: [2, 0] },
    via: ['langchain'],
    modules: [
      {
        files: twins('dist/pregel/index', 'js', 'cjs'),
        hook: (exports) => hookGraphs(at(exports, 'Pregel.prototype')),
      },
    ],
  },
  {
    name: '@openai/agents-core',
    otherwise: FRAMEWORK_AT_WIRE,
    versions: { from: [0, 20], below: [1, 0] },
    via: ['@openai/agents'],
    modules: [
      { files: twins('dist/run', 'mjs', 'js'), hook: (exports) => hookRunner(at(exports, 'Runner.prototype')) },
    ],
  },
  {
    name: '@modelcontextprotocol/sdk',
    ...UNSUPPORTED_MCP,
    versions: { from: [1, 10], below: [2, 0] },
    modules: [{ files: ['dist/esm/client/index.js', 'dist/cjs/client/index.js'], hook: mcpClient }],
  },
  {
    name: '@modelcontextprotocol/client',
    ...UNSUPPORTED_MCP,
    versions: { from: [2, 0], below: [3, 0] },
    via: ['@openai/agents'],
    modules: [{ files: twins('dist/index', 'mjs', 'cjs'), hook: mcpClient }],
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
