import { signal } from '@preact/signals';

/** The list as it was last seen, so that a replay can lead back to it and on to its neighbours. */
export const lastList = signal<{ url: string; sessions: { id: string; url: string }[] } | undefined>(undefined);

export function neighbourOf(sessionId: string, by: 1 | -1): string | undefined {
  const sessions = lastList.value?.sessions ?? [];
  const index = sessions.findIndex(({ id }) => id === sessionId);
  return index < 0 ? undefined : sessions[index + by]?.url;
}
