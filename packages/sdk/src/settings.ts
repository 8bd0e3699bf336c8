import {
  defaultResource,
  detectResources,
  envDetector,
  type Resource,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import type { SpanProcessor } from '@opentelemetry/sdk-trace';
import type { ContentFilter } from './export/filter-content.ts';
import type { GuardOptions } from './guard/options.ts';
import type { GateSettings } from './guard/setup.ts';
import { isTags, mergeTags, type Tags } from './record/steps/tags.ts';
import { systemClock } from './support/clock.ts';

export interface InitOptions extends GuardOptions {
  /** The agent's name. Else `NAVLOG_AGENT`, else `OTEL_SERVICE_NAME`, else `agent`. */
  agent?: string | undefined;
  /** The collector's address, which may have a path prefix. Else `NAVLOG_ENDPOINT`, else `http://127.0.0.1:4318`. */
  endpoint?: string | undefined;
  /** Else `NAVLOG_TOKEN`. */
  token?: string | undefined;
  /** Such as `production`. Else `NAVLOG_ENVIRONMENT`. */
  environment?: string | undefined;
  /** On every turn, such as `{ release: '2.4.1' }`. Those of a scope or a turn come first. */
  tags?: Tags | undefined;
  /** False sends no messages, arguments or results, and a function filters them. Else `NAVLOG_CAPTURE`. */
  capture?: boolean | ContentFilter | undefined;
  /** False leaves OpenTelemetry's global provider unset. Else `NAVLOG_GLOBAL_TRACING`. */
  globalTracing?: boolean | undefined;
  /** Also given every span that has ended, after `capture`. `flush` flushes them and `shutdown` shuts them down. */
  spanProcessors?: readonly SpanProcessor[] | undefined;
  /** False leaves SIGINT and SIGTERM alone, and so loses the last moment to them. Else `NAVLOG_HANDLE_SIGNALS`. */
  handleSignals?: boolean | undefined;
  /** The most that waits for a collector that is down. 64 MiB by default. */
  maxQueueBytes?: number | undefined;
  /** Gives every recorded time, in epoch milliseconds. */
  clock?: (() => number) | undefined;
}

export interface Settings extends Omit<GateSettings, 'kind'> {
  resource: Resource;
  globalTracing: boolean;
  spanProcessors: readonly SpanProcessor[];
  handleSignals: boolean;
  maxQueueBytes: number;
}

export function readSettings(options: InitOptions): Settings {
  const capture = options.capture ?? readSwitch('NAVLOG_CAPTURE');
  const token = (options.token ?? readVariable('NAVLOG_TOKEN'))?.trim();
  if (token && !/^[ -~]+$/.test(token)) throw new TypeError('The Navlog token must be one line of ASCII text.');
  const maxQueueBytes = options.maxQueueBytes ?? 64 * 1024 * 1024;
  if (!(maxQueueBytes > 0)) throw new TypeError(`maxQueueBytes must be a number above 0, not ${maxQueueBytes}.`);
  const spanProcessors = options.spanProcessors ?? [];
  if (!Array.isArray(spanProcessors) || !spanProcessors.every((each) => typeof each?.onEnd === 'function')) {
    throw new TypeError('spanProcessors must be a list of span processors. Put an exporter in a BatchSpanProcessor.');
  }
  const tags = mergeTags(undefined, options.tags);
  if (tags !== undefined && !isTags(tags)) throw new TypeError("tags must be an object, such as { tenant: 'acme' }.");
  const ambient = detectResources({ detectors: [envDetector] });
  const service = ambient.attributes['service.name']?.toString() || undefined;
  const agent = options.agent ?? readVariable('NAVLOG_AGENT') ?? service ?? 'agent';
  // Never from OTEL_RESOURCE_ATTRIBUTES: it selects a part of the policy, which a platform's label must not loosen.
  const environment = options.environment ?? readVariable('NAVLOG_ENVIRONMENT');
  const named = { 'service.name': service ?? agent, 'deployment.environment.name': environment };
  return {
    agent,
    resource: defaultResource().merge(ambient).merge(resourceFromAttributes(named)),
    endpoint: checkEndpoint(options.endpoint ?? readVariable('NAVLOG_ENDPOINT') ?? 'http://127.0.0.1:4318'),
    token,
    policyCache: options.policyCache ?? readVariable('NAVLOG_POLICY_CACHE'),
    environment,
    tags,
    clock: options.clock ?? systemClock,
    filter: typeof capture === 'function' ? capture : capture ? undefined : () => undefined,
    globalTracing: options.globalTracing ?? readSwitch('NAVLOG_GLOBAL_TRACING'),
    spanProcessors,
    handleSignals: options.handleSignals ?? readSwitch('NAVLOG_HANDLE_SIGNALS'),
    maxQueueBytes,
  };
}

export function readVariable(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

/** On unless switched off. A misspelt value is refused, since it may have been meant to keep content private. */
function readSwitch(name: string): boolean {
  const value = readVariable(name)?.toLowerCase() ?? 'true';
  if (['true', '1', 'on', 'yes'].includes(value)) return true;
  if (['false', '0', 'off', 'no'].includes(value)) return false;
  throw new TypeError(`${name} must be true or false, not "${value}".`);
}

function checkEndpoint(endpoint: string): string {
  const url = URL.parse(endpoint);
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.search || url.hash) {
    throw new TypeError(`The Navlog endpoint must be an address such as http://127.0.0.1:4318, not "${endpoint}".`);
  }
  return url.href.replace(/(\/v1\/traces)?\/*$/, '');
}
