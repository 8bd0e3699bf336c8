import { Command } from 'commander';
import type { Collector } from '../server/collector.ts';
import type { FullConfig } from '../server/config.ts';
import { describeLocation } from '../store/database/open-database.ts';
import { ALL_SETTINGS, addSettings, settingsOf, warn } from './settings.ts';

/** Starts a collector that drains and exits on SIGTERM or Ctrl-C. */
export async function serve(config: FullConfig): Promise<Collector> {
  const { startCollector } = await import('../server/collector.ts');
  const collector = await startCollector(config);
  const signalled = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  void signalled.then(collector.stop).then(() => process.exit(0));
  warn(collector.warnings);
  return collector;
}

/** In one write, so that a script which waits for the first line has the rest. */
export async function sayReady({ url, gate }: Collector, details: string): Promise<void> {
  console.log([`Navlog is ready at ${url} (${details})`, ...(await gate.announce())].join('\n'));
}

export function serveCommand(): Command {
  const command = new Command('serve').description('receive traces, and serve the API and the viewer');
  return addSettings(command, ALL_SETTINGS).action(async () => {
    const config = settingsOf(command);
    const collector = await serve(config);
    const { grpcPort } = collector;
    const grpc = grpcPort === undefined ? '' : `, OTLP/gRPC on port ${grpcPort}`;
    await sayReady(collector, `database ${describeLocation(config.db)}${grpc}`);
  });
}
