import { GATEWAY_SCOPE } from './conventions.ts';
import { Delivery } from './export/delivery.ts';
import type { DeliveryCounts } from './export/sender.ts';
import { installHooks } from './integrations/install-hooks.ts';
import { pendingGate } from './record/gate/pending-gate.ts';
import type { IdleWatch } from './record/turns/idle-watch.ts';
import { currentRuntime, type Runtime, setRuntime } from './record/turns/runtime.ts';
import { WaitingLoops } from './record/turns/waiting-loops.ts';
import { type InitOptions, readSettings, type Settings } from './settings.ts';
import { withoutTies } from './support/clock.ts';
import { startGlobalTracing } from './tracing/global-tracing.ts';

export interface FlushOptions {
  /** How long to wait while nothing gets through. 5 seconds by default. */
  timeoutMs?: number | undefined;
}

/**
 * Starts recording. Supported model clients and frameworks are recorded from here on.
 * A second call replaces the first. Rejects for a bad option or policy, never for a collector that is down.
 *
 * @example await init({ agent: 'support' });
 */
export async function init(options: InitOptions = {}): Promise<void> {
  await Promise.all([startRuntime(options, 'navlog'), installHooks()]);
}

/** Throws at once for a bad option. `producer` names the instrumentation in its spans. */
export function startRuntime(options: InitOptions, producer: string): Promise<Runtime> {
  const settings = readSettings(options);
  const { agent, tags, resource, clock } = settings;
  const loops = new WaitingLoops();
  const idle = new Set<IdleWatch>();
  const endLeftovers = (): void => {
    for (const watch of idle) watch.expire();
    void loops.endAll();
  };
  const delivery = new Delivery({ ...settings, onExit: endLeftovers });
  const runtime: Runtime = {
    agent,
    tags,
    resource,
    producer: { name: producer },
    now: withoutTies(clock),
    delivery,
    loops,
    idle,
    gate: undefined,
  };

  // Recording and guarding begin before the first await, for code that cannot await `init`.
  const replaced = shutdown();
  setRuntime(runtime);
  const guarded = options.policy === undefined ? undefined : loadGate(runtime, options, settings);
  if (settings.globalTracing) runtime.stopTracing = startGlobalTracing(resource, (span) => delivery.add(span));
  return Promise.all([replaced, guarded]).then(() => runtime);
}

async function loadGate(runtime: Runtime, options: InitOptions, settings: Settings): Promise<void> {
  const kind = runtime.producer.name === GATEWAY_SCOPE ? 'gateway' : 'sdk';
  const loading = import('./guard/create-gate.ts').then(({ createGate }) =>
    createGate({ ...options, ...settings, kind }),
  );
  runtime.gate = pendingGate(loading);
  runtime.gate = await loading;
}

/** Sends all that is recorded so far. True when all of it, since the last flush, has reached the collector. */
export async function flush({ timeoutMs }: FlushOptions = {}): Promise<boolean> {
  const runtime = currentRuntime();
  if (!runtime) return true;
  runtime.loops.endFailed();
  const late = runtime.gate?.lateVerdicts?.();
  if (late) await late;
  const [delivered] = await Promise.all([runtime.delivery.flush(timeoutMs), runtime.gate?.flush?.()]);
  return delivered;
}

/** Flushes, then stops recording and guarding until the next `init`. Safe to repeat. */
export async function shutdown({ timeoutMs }: FlushOptions = {}): Promise<boolean> {
  const runtime = currentRuntime();
  if (!runtime) return true;
  const closed = runtime.delivery.close(timeoutMs);
  setRuntime(undefined);
  runtime.stopTracing?.();
  const [delivered] = await Promise.all([closed, runtime.gate?.flush?.()]);
  await runtime.gate?.close?.();
  return delivered;
}

/** How many spans were sent, are waiting and were dropped since `init`. */
export function delivery(): DeliveryCounts {
  return currentRuntime()?.delivery.counts ?? { sent: 0, queued: 0, dropped: 0 };
}
