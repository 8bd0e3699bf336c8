import { once } from 'node:events';
import { Command } from 'commander';
import { addSettings, withHost } from './settings.ts';

export function mcpCommand(): Command {
  const command = new Command('mcp').description(
    'serve the recordings, read-only, to an MCP client on standard input and output',
  );
  return addSettings(command).action(() =>
    withHost(command, async (host) => {
      const { serveStdio } = await import('@modelcontextprotocol/server/stdio');
      const { createMcpServer } = await import('../features/mcp/mcp-server.ts');
      serveStdio(() => createMcpServer(host));
      await once(process, 'beforeExit');
    }),
  );
}
