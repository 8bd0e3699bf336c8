import type { ProviderCall } from '../../messages/model-exchange.ts';
import { setTools } from '../fields.ts';
import type { ToolFilter } from '../protocol.ts';
import type { Body, ContentBlock, McpServer, Tool } from './shapes.ts';

/** Those that the application runs, and one that only finds other tools. A type that is new counts as the provider's. */
const NOT_THE_PROVIDERS = /^(custom$|bash_|computer_|browser_|text_editor_|memory_|wait_|tool_search_)/;

export function filterProviderTools(body: Body, filter: ToolFilter): void {
  const { tools = [], mcp_servers: servers } = body;
  const toolsetOf = ({ name }: McpServer): Tool | undefined => tools.find((tool) => tool.mcp_server_name === name);
  const keptServers = servers?.filter((server) => keepServer(server, toolsetOf(server), filter));
  body.mcp_servers = keptServers?.length ? keptServers : undefined;
  const kept = tools.filter(({ type, name, mcp_server_name }) =>
    mcp_server_name === undefined
      ? !type || NOT_THE_PROVIDERS.test(type) || filter(name ?? type)
      : keptServers?.some((server) => server.name === mcp_server_name),
  );
  const chosen = body.tool_choice?.name;
  setTools(body, kept, chosen !== undefined && !kept.some(({ name }) => name === chosen));
}

function keepServer(
  { name, tool_configuration: listed }: McpServer,
  toolset: Tool | undefined,
  filter: ToolFilter,
): boolean {
  if (listed?.allowed_tools?.length) {
    listed.allowed_tools = listed.allowed_tools.filter((tool) => filter(tool));
    return listed.allowed_tools.length > 0;
  }
  if (toolset?.default_config?.enabled !== false) return filter(name, true);
  for (const [tool, config] of Object.entries(toolset.configs ?? {})) config.enabled &&= filter(tool);
  return true;
}

export function readProviderCalls(content: ContentBlock[]): ProviderCall[] {
  return content
    .filter(({ type, name }) => type?.endsWith('_tool_use') && !name?.startsWith('tool_search_'))
    .map(({ id, type, name = '', input }) => {
      const { content: result, is_error } = content.find(({ tool_use_id }) => tool_use_id === id) ?? {};
      // One offered tool gives the model both a shell and an editor.
      const offered = type === 'server_tool_use' && name.endsWith('_code_execution') ? 'code_execution' : name;
      const failed = is_error || String(Object(result).type).endsWith('_error');
      return { id, name: offered, arguments: input, result: withoutCiphertext(result), failed };
    });
}

function withoutCiphertext(result: ContentBlock['content']): unknown {
  return Array.isArray(result) ? result.map((block) => ({ ...block, encrypted_content: undefined })) : result;
}
