import { Command, InvalidArgumentError, Option } from 'commander';
import { isLoopback } from '../features/access/request/loopback.ts';
import { UserError } from '../model/user-error.ts';
import { parseSetting } from './settings.ts';

interface GatewayFlags {
  upstream: URL;
  port: number;
  host: string;
  requireToken?: string;
  allow?: string[];
  endpoint?: string;
  agent?: string;
  environment?: string;
  policy?: string;
}

function parseUpstream(text: string): URL {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new InvalidArgumentError('Expected an address such as https://api.openai.com.');
}

const asPattern = (path: string): RegExp => new RegExp(`${path.replace(/[^\w/*]/g, '\\$&').replaceAll('*', '.*')}$`);

async function run({ upstream, port, host, requireToken: token, allow = [], ...sdk }: GatewayFlags): Promise<void> {
  if (!token && !isLoopback(host))
    throw new UserError(`To listen on ${host}, give the gateway a token: --require-token.`);
  const { startGateway } = await import('@navlog/gateway');
  const gateway = await startGateway({
    upstream,
    port,
    host,
    token: token || undefined,
    allowed: allow.map(asPattern),
    sdk,
  });
  const signalled = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  void signalled.then(gateway.stop).then(() => process.exit(0));
  const details = `to ${upstream.origin}, recorded at ${gateway.endpoint}, ${sdk.policy ? `policy ${sdk.policy}` : 'no policy'}`;
  console.log(`Navlog gateway is ready at ${gateway.url} (${details})`);
}

export function gatewayCommand(): Command {
  const option = (flags: string, description: string, variable: string): Option =>
    new Option(flags, description).env(variable);
  return new Command('gateway')
    .description('record and guard an agent in any language, which calls its model through this address')
    .addOption(
      option('--upstream <url>', "the model provider's address", 'NAVLOG_UPSTREAM')
        .argParser(parseUpstream)
        .makeOptionMandatory(),
    )
    .addOption(
      option('--port <number>', 'port to listen on', 'NAVLOG_GATEWAY_PORT')
        .argParser((text) => parseSetting('port', text))
        .default(4319),
    )
    .addOption(option('--host <address>', 'address to listen on', 'NAVLOG_GATEWAY_HOST').default('127.0.0.1'))
    .addOption(option('--require-token <token>', 'what every caller must present', 'NAVLOG_GATEWAY_TOKEN'))
    .addOption(option('--endpoint <url>', 'the collector (default: http://127.0.0.1:4318)', 'NAVLOG_ENDPOINT'))
    .addOption(option('--agent <name>', "the agent's name (default: agent)", 'NAVLOG_AGENT'))
    .addOption(option('--environment <name>', 'such as production', 'NAVLOG_ENVIRONMENT'))
    .addOption(option('--policy <file>', 'YAML or JSON policy to enforce', 'NAVLOG_POLICY'))
    .option('--allow <paths...>', 'let these pass unjudged, such as /audio/*')
    .action(run);
}
