import type { LiveEvent } from '@navlog/collector/api';
import { signal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { api } from './api.ts';

const GRACE_MS = 3000;

export const liveConnected = signal(false);

const listeners = new Set<(event: LiveEvent) => void>();
let stream: EventSource | undefined;
/** There was a time with no stream to resume, in which anything may have changed. */
let missed = false;

function emit(event: LiveEvent): void {
  for (const listener of listeners) listener(event);
}

function close(): void {
  stream?.close();
  stream = undefined;
  liveConnected.value = false;
}

function open(): EventSource {
  const source = new EventSource(api.live.$url());
  source.onopen = () => {
    liveConnected.value = true;
    if (missed) emit({ sessionIds: null });
    missed = false;
  };
  source.onmessage = (message) => emit(JSON.parse(message.data));
  source.onerror = () => {
    // The browser resumes a dropped stream from its last event by itself, but not one that a proxy refused.
    if (source.readyState === EventSource.CLOSED) {
      close();
      missed = true;
    }
    // The collector ends each stream after a while, so only a lasting break counts as one.
    setTimeout(() => {
      liveConnected.value = stream?.readyState === EventSource.OPEN;
      sync();
    }, GRACE_MS);
  };
  return source;
}

// A browser allows six connections to a host, so hidden tabs must not hold one each.
function sync(): void {
  if (listeners.size === 0 || document.hidden) close();
  else stream ??= open();
  if (!stream) missed = listeners.size > 0;
}

/** Calls back when sessions change, and with null ids when any may have. All callers share one stream. */
export function useLive(onChange: (event: LiveEvent) => void): void {
  const latest = useRef(onChange);
  latest.current = onChange;
  useEffect(() => {
    const listener = (event: LiveEvent): void => latest.current(event);
    listeners.add(listener);
    document.addEventListener('visibilitychange', sync);
    sync();
    return () => {
      listeners.delete(listener);
      sync();
    };
  }, []);
}
