import { at, definerOf } from '../support/patch.ts';
import { warnOnce } from '../warn.ts';
import { watchFetch } from '../wire/transports/fetch.ts';
import { hookChatModel } from './langchain/chat-models.ts';
import { hookGraphs } from './langchain/graphs.ts';
import { hookRetrievers } from './langchain/retrievers.ts';
import { hookSequences } from './langchain/sequences.ts';
import { hookLangChainTools } from './langchain/tools.ts';
import { hookMcpClient } from './mcp.ts';
import { hookModelClient } from './model-clients.ts';
import { hookRunner } from './openai-agents/runner.ts';

/**
 * Hooks the class of an object that `init` cannot reach because a bundler has copied its library, and returns the
 * object. Takes an OpenAI, Anthropic or MCP client, an Agents `Runner`, and a LangChain model, tool, retriever, chain
 * or graph. Given a `fetch`, it returns one whose model calls are recorded and guarded.
 *
 * @example const mcp = wrap(new Client({ name: 'support', version: '1.0.0' }));
 */
export function wrap<Client extends object>(client: Client): Client {
  if (typeof client === 'function') return watchFetch(client as unknown as typeof fetch) as unknown as Client;
  try {
    hook(client);
  } catch (error) {
    warnOnce('wrap', `wrap() cannot record this ${client?.constructor?.name ?? client} (${error}). The agent runs on.`);
  }
  return client;
}

function hook(client: object): void {
  const has = (path: string): boolean => at(client, path) !== undefined;

  if (has('makeRequest')) hookModelClient(definerOf(client, 'makeRequest'));
  else if (has('callTool')) hookMcpClient(definerOf(client, 'callTool'));
  else if (has('inputGuardrailDefs')) hookRunner(definerOf(client, 'run'));
  else if (has('_generateUncached') && has('_modelType')) hookChatModel(client);
  else if (has('_call') && has('schema')) hookLangChainTools(definerOf(client, 'call'));
  else if (has('_getRelevantDocuments')) hookRetrievers(definerOf(client, '_getRelevantDocuments'));
  else if (has('_runLoop')) hookGraphs(definerOf(client, '_runLoop'));
  else if (has('graph._runLoop')) hookGraphs(definerOf(at(client, 'graph'), '_runLoop'));
  else if (has('steps') && has('invoke')) hookSequences(definerOf(client, 'steps'));
  else if (has('bound')) hook(at(client, 'bound') ?? {});
  // Google's client looks `fetch` up for each request, so it is seen as it is.
  else if (!has('models.generateContent')) throw new TypeError('it is not of a supported library');
}
