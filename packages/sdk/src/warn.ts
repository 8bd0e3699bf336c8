const warned = new Set<string>();

/** Reports a fault of Navlog's own on stderr, once for each topic. */
export function warnOnce(topic: string, message: string): void {
  if (warned.has(topic)) return;
  warned.add(topic);
  try {
    console.warn(`[navlog] ${message}`);
  } catch {
    // A broken console is no reason to break the agent.
  }
}

/** All that may be logged of an error, whose message could quote the agent's data. */
export const kindOf = (error: unknown): string => (error instanceof Error ? error.name : 'error');

/** Runs recording code whose failure must never reach the agent. */
export function safely<T>(topic: string, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    warnOnce(topic, `Could not record ${topic} (${kindOf(error)}). The agent runs on.`);
    return undefined;
  }
}
