import { type ContextManager, propagation, type TextMapPropagator, type TracerProvider } from '@opentelemetry/api';
import { warnOnce } from '../warn.ts';

export interface Globals {
  trace: TracerProvider;
  context: ContextManager;
  propagation: TextMapPropagator;
}

type Registry = Partial<Globals> & { version?: string | undefined };

/** Every copy of the OpenTelemetry API keeps its globals under this name. */
const REGISTRY = Symbol.for('opentelemetry.js.api.1');
const shared = globalThis as { [REGISTRY]?: Registry | undefined };

export function registeredGlobals(): Registry {
  return shared[REGISTRY] ?? {};
}

/**
 * Offers globals to every copy of the API without taking their places, until the application registers a provider or a
 * context manager, or the returned function is called. The registry is then as if Navlog had never been there.
 *
 * The API refuses a second registration and has no way to yield. But it assigns the registry just before it checks that
 * a place is free and that the versions are equal, which tells those two reads from a reader's.
 */
export function standIn(globals: Globals, onWithdrawn: () => void): () => void {
  let real = shared[REGISTRY];
  const ownVersion = readOwnVersion(globals.propagation);
  let registering = false;
  /** The version that a registration was last told, until it succeeds. */
  let offered: string | undefined;

  const view: Registry = new Proxy(
    {},
    {
      get(_target, key: keyof Registry) {
        if (!registering) return key === 'version' ? ownVersion : (real?.[key] ?? globals[key]);
        registering = key !== 'version' && !real?.[key];
        if (key !== 'version') return real?.[key];
        if (real) return real.version;
        offered = callerVersion() ?? ownVersion;
        queueMicrotask(() => offered && warnOfVersions(ownVersion));
        return offered;
      },
      set(_target, key, value) {
        real ??= { version: offered };
        offered = undefined;
        Reflect.set(real, key, value);
        if (key === 'trace' || key === 'context') withdraw();
        return true;
      },
      deleteProperty: (_target, key) => Reflect.deleteProperty(real ?? {}, key),
    },
  );

  function withdraw(): void {
    if (shared[REGISTRY] === view) {
      delete shared[REGISTRY];
      if (real) shared[REGISTRY] = real;
    }
    onWithdrawn();
  }

  Object.defineProperty(shared, REGISTRY, {
    configurable: true,
    get: () => view,
    set(registry: Registry | undefined) {
      registering = registry === view;
      if (registering) return;
      real = registry;
      withdraw();
    },
  });
  return withdraw;
}

/** The API shows its version only in a registry that it has made. */
function readOwnVersion(propagator: TextMapPropagator): string | undefined {
  const existing = shared[REGISTRY];
  delete shared[REGISTRY];
  propagation.setGlobalPropagator(propagator);
  const { version } = registeredGlobals();
  delete shared[REGISTRY];
  if (existing) shared[REGISTRY] = existing;
  return version;
}

/** The version of the copy of the API that is registering. Unknown in a bundle. */
function callerVersion(): string | undefined {
  try {
    for (const { scriptName } of process.getBuiltinModule('node:util').getCallSites(4)) {
      if (!/@opentelemetry[\\/]api[\\/]/.test(scriptName)) continue;
      const manifest = process.getBuiltinModule('node:module').findPackageJSON('./', scriptName) ?? '';
      return JSON.parse(process.getBuiltinModule('node:fs').readFileSync(manifest, 'utf8')).version;
    }
  } catch {
    // Other runtimes lack these functions.
  }
  return undefined;
}

function warnOfVersions(ownVersion: string | undefined): void {
  const advice = 'Start your tracing before init, or set globalTracing to false.';
  warnOnce('api', `A copy of @opentelemetry/api other than ${ownVersion} could not register. ${advice}`);
}
