import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { api } from '../../ui/api.ts';
import type { Pause } from '../../ui/api-types.ts';
import type { Load } from '../../ui/use-load.ts';
import { usePolled } from '../../ui/use-polled.ts';
import { t } from './strings.ts';

const changes = signal(0);

/** Has every list of pauses read again, without waiting for its turn. */
export function notePauseChange(): void {
  changes.value++;
}

export function usePauses({ lifted }: { lifted?: 'true' } = {}): Load<{ pauses: Pause[] }> {
  const load = usePolled(api.pauses.$get, { query: { lifted } }, lifted && 5000);
  useEffect(() => {
    const before = changes.peek();
    return changes.subscribe((count) => count !== before && load.reload());
  }, []);
  return load;
}

export const scopeOf = ({ agent, tool, environment }: Pick<Pause, 'agent' | 'tool' | 'environment'>): string =>
  t.scope(agent, tool, environment);
