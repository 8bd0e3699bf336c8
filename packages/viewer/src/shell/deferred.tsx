import type { ComponentType, JSX } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { fetchInTime } from '../ui/fetch-in-time.ts';
import { ErrorState, Loading } from '../ui/states.tsx';
import { toError } from '../ui/use-load.ts';
import type { LoadComponent } from './declarations.ts';
import { t } from './strings.ts';

const RETRY_MS = 2000;

const loaded = new WeakMap<object, unknown>();
/** The first page follows on the document itself, and need not ask whether the collector is there. */
let hasLoadedAny = false;

/** A proxy answers for a collector that is away, with a status from 500 up. */
function collectorAnswers(): Promise<boolean> {
  const init = { method: 'HEAD', cache: 'no-store', onlyReads: true } as const;
  return fetchInTime(document.baseURI, init).then(
    ({ status }) => status < 500,
    () => false,
  );
}

interface DeferredProps<Props> {
  load: LoadComponent<Props>;
  props: Props;
  /** Draws nothing while it loads. */
  quiet?: boolean;
}

/** A component whose code is fetched on first use. A fault in it stays inside it. */
export function Deferred<Props extends object>({ load, props, quiet }: DeferredProps<Props>): JSX.Element | null {
  const [crash] = useErrorBoundary((error) => reportError(error));
  const [outcome, setOutcome] = useState<{ failure?: unknown; isAway?: true }>({});
  const Component = loaded.get(load) as ComponentType<Props> | undefined;

  async function fetchCode(): Promise<void> {
    // A browser remembers a failed import until the tab is reloaded, so none is risked while the collector is away.
    if (hasLoadedAny && !(await collectorAnswers())) return setOutcome({ isAway: true });
    try {
      loaded.set(load, await load());
      hasLoadedAny = true;
      setOutcome({});
    } catch (failure) {
      setOutcome({ failure });
    }
  }

  useLayoutEffect(() => {
    if (!Component) void fetchCode();
  }, [load]);

  useEffect(() => {
    if (!outcome.isAway) return;
    const timer = setTimeout(fetchCode, RETRY_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  const fault = crash ?? outcome.failure;
  // Reloading also mends the usual cause: an upgrade has replaced the script that this page knows.
  if (fault) return <ErrorState error={toError(fault)} onRetry={() => location.reload()} />;
  if (outcome.isAway && !Component) return <ErrorState error={new Error(t.away)} onRetry={fetchCode} />;
  if (Component) return <Component {...props} />;
  return quiet ? null : <Loading />;
}
