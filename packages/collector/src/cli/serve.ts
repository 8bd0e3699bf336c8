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
  for (const notice of await collector.gate.announce()) console.log(notice);
  return collector;
}

export function serveCommand(): Command {
  const command = new Command('serve').description('receive traces, and serve the API and the viewer');
  return addSettings(command, ALL_SETTINGS).action(async () => {
    const config = settingsOf(command);
    const { url, grpcPort } = await serve(config);
    const grpc = grpcPort === undefined ? '' : `, OTLP/gRPC on port ${grpcPort}`;
    console.log(`Navlog is ready at ${url} (database ${describeLocation(config.db)}${grpc})`);
  });
}
