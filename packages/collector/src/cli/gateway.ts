import { readFile } from 'node:fs/promises';
import { FileError, parseYaml } from '@navlog/sdk/config';
import type { PricesConfig } from '@navlog/sdk/pricing';
import { Command, Option } from 'commander';
import { isLoopback } from '../features/access/request/loopback.ts';
import { UserError } from '../model/user-error.ts';
import { readAddress } from './flag-values.ts';
import { limitHeap } from './limit-heap.ts';
import { stopOnSignal } from './stop-gateway.ts';

interface GatewayFlags {
  upstream: string;
  port: string;
  host: string;
  requireToken?: string;
  allow?: string[];
  endpoint?: string;
  agent?: string;
  environment?: string;
  policy?: string;
  prices?: string;
}

/** It must fit in a header and in a path as it is. */
const TOKEN = /^[\w.~-]{16,}$/;

function checkFlags({ port, host, requireToken: token, allow = [], endpoint, policy, prices }: GatewayFlags): void {
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new UserError('--port must be a number from 0 to 65535.');
  if (token === undefined && !isLoopback(host))
    throw new UserError(`To listen on ${host}, give the gateway a token: --require-token.`);
  if (token !== undefined && !TOKEN.test(token))
    throw new UserError('--require-token needs 16 or more of A-Z a-z 0-9 . _ ~ -, as from: openssl rand -hex 24');
  if (!allow.every((path) => /^[/*]/.test(path))) throw new UserError('--allow takes paths, such as "/audio/*".');
  if (endpoint && readAddress('--endpoint', endpoint, 'http://127.0.0.1:4318', 'Set NAVLOG_TOKEN.').search)
    throw new UserError('--endpoint may have no query.');
  if (policy === '')
    throw new UserError('--policy is empty. Name a file or "managed", or leave it out to enforce nothing.');
  if (prices && !policy) throw new UserError("--prices is for a policy's cost budgets, so it needs --policy.");
}

async function readPrices(file: string): Promise<PricesConfig> {
  const text = await readFile(file, 'utf8').catch(({ message }: Error) => {
    throw new UserError(`Cannot read the prices: ${message}`);
  });
  return parseYaml(text, (await import('@navlog/sdk/pricing')).pricesSchema, file);
}

function explain(error: unknown, { host, port }: GatewayFlags): unknown {
  if (Object(error).code === 'EADDRINUSE')
    return new UserError(`Port ${port} of ${host} is in use. Choose another with --port.`);
  if (error instanceof FileError)
    return new UserError(
      error.message.replace(/Pass it to init.*/, "The gateway cannot call an application's functions"),
    );
  // The SDK refuses a bad setting with a TypeError.
  return error instanceof TypeError ? new UserError(error.message) : error;
}

/** OpenAI's clients add nothing to a base URL, and the others add a version. */
function baseUrlHint(url: string, upstream: URL, hasToken: boolean): string {
  const root = hasToken ? `${url}/token/TOKEN` : url;
  const version = /\/v\d/.test(upstream.pathname) ? '' : '/v1';
  return `Set your agent's base URL: OPENAI_BASE_URL=${root}${version} or ANTHROPIC_BASE_URL=${root}`;
}

async function run(flags: GatewayFlags): Promise<void> {
  limitHeap();
  const { host, requireToken: token, allow = [], agent, environment, policy } = flags;
  const upstream = readAddress('--upstream', flags.upstream, 'https://api.openai.com', 'Callers send their own keys.');
  checkFlags(flags);
  const prices = flags.prices ? await readPrices(flags.prices) : undefined;
  const sdk = {
    endpoint: flags.endpoint || undefined,
    agent: agent || undefined,
    environment: environment || undefined,
    policy,
    prices,
  };
  const { checkCollector, startGateway } = await import('@navlog/gateway');
  const gateway = await startGateway({ upstream, port: Number(flags.port), host, token, allow, sdk }).catch((error) => {
    throw explain(error, flags);
  });
  stopOnSignal(gateway);

  const { url, endpoint } = gateway;
  const fault = await checkCollector(endpoint, process.env.NAVLOG_TOKEN);
  if (fault) {
    const effect = 'Until it takes them, records wait or are lost, and no call can be approved.';
    console.error(`warning: The collector at ${endpoint} ${fault}. ${effect}`);
  }
  const details = `to ${upstream.origin}, recorded at ${endpoint}, ${policy ? `policy ${policy}` : 'no policy'}`;
  console.log(`Navlog gateway is ready at ${url} (${details})\n${baseUrlHint(url, upstream, token !== undefined)}`);
}

export function gatewayCommand(): Command {
  const option = (flags: string, description: string, variable: string): Option =>
    new Option(flags, description).env(variable);
  return new Command('gateway')
    .description('record and guard an agent in any language, which calls its model through this address')
    .addOption(option('--upstream <url>', "the model provider's address", 'NAVLOG_UPSTREAM').makeOptionMandatory())
    .addOption(option('--port <number>', 'port to listen on', 'NAVLOG_GATEWAY_PORT').default('4319', '4319'))
    .addOption(option('--host <address>', 'address to listen on', 'NAVLOG_GATEWAY_HOST').default('127.0.0.1'))
    .addOption(option('--require-token <token>', 'what every caller must present', 'NAVLOG_GATEWAY_TOKEN'))
    .addOption(option('--endpoint <url>', 'the collector (default: http://127.0.0.1:4318)', 'NAVLOG_ENDPOINT'))
    .addOption(option('--agent <name>', "the agent's name (default: agent)", 'NAVLOG_AGENT'))
    .addOption(option('--environment <name>', 'such as production', 'NAVLOG_ENVIRONMENT'))
    .addOption(
      option(
        '--policy <file>',
        'YAML or JSON policy to enforce, or "managed" to follow the collector',
        'NAVLOG_POLICY',
      ),
    )
    .addOption(option('--prices <file>', 'your own prices for cost budgets, in YAML or JSON', 'NAVLOG_PRICES'))
    .option('--allow <paths...>', 'let these pass unjudged, such as "/audio/*"')
    .action(run);
}
