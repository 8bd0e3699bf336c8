import { warnOnce } from '../warn.ts';
import { watchTransports } from '../wire/watch-transports.ts';
import { hookLibraries } from './hooking/hook-libraries.ts';
import type { Library } from './hooking/library.ts';
import { at } from './hooking/patch.ts';
import { hookChatModels } from './langchain/chat-models.ts';
import { hookGraphs } from './langchain/graphs.ts';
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

const LIBRARIES: Library[] = [
  {
    name: 'openai',
    versions: { from: [5, 0], below: [8, 0] },
    via: ['@openai/agents', '@langchain/openai'],
    modules: [{ files: twins('client', 'mjs', 'js'), hook: modelClient('OpenAI') }],
  },
  {
    name: '@anthropic-ai/sdk',
    versions: { from: [0, 50], below: [2, 0] },
    via: ['@langchain/anthropic'],
    modules: [{ files: twins('client', 'mjs', 'js'), hook: modelClient('BaseAnthropic') }],
  },
  // It has a registry of its own, so only its version is checked.
  { name: 'ai', versions: { from: [7, 0], below: [8, 0] }, modules: [] },
  {
    name: '@langchain/core',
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
        files: twins('dist/runnables/base', 'js', 'cjs'),
        hook: (exports) => hookSequences(at(exports, 'RunnableSequence.prototype')),
      },
    ],
  },
  {
    name: '@langchain/langgraph',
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
    versions: { from: [0, 20], below: [1, 0] },
    via: ['@openai/agents'],
    modules: [
      { files: twins('dist/run', 'mjs', 'js'), hook: (exports) => hookRunner(at(exports, 'Runner.prototype')) },
    ],
  },
  {
    name: '@modelcontextprotocol/sdk',
    versions: { from: [1, 10], below: [2, 0] },
    modules: [{ files: ['dist/esm/client/index.js', 'dist/cjs/client/index.js'], hook: mcpClient }],
  },
  {
    name: '@modelcontextprotocol/client',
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
