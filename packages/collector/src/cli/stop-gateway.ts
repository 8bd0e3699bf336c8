import type { Gateway } from '@navlog/gateway';

const SIGNALS = ['SIGINT', 'SIGTERM'];
/** Under npx, one Ctrl-C arrives twice. */
const ECHO_MS = 300;

/** The first signal lets the calls finish, and the next ends the process at once. The exit code is 1 after a loss. */
export function stopOnSignal(gateway: Gateway): void {
  let firstAtMs: number | undefined;
  async function stop(signal: NodeJS.Signals): Promise<void> {
    if (firstAtMs !== undefined) {
      if (performance.now() - firstAtMs < ECHO_MS) return;
      // `process.exit` would wait for the last spans to be sent.
      process.removeAllListeners(signal).kill(process.pid, signal);
      return;
    }
    firstAtMs = performance.now();
    setTimeout(() => console.error('Finishing the calls that are under way. Ctrl-C again ends at once.'), ECHO_MS * 2);
    const { callsCut, isDelivered } = await gateway.stop();
    if (callsCut > 0) console.error(`warning: Calls that did not finish in time were cut: ${callsCut}.`);
    if (!isDelivered) console.error('warning: Some of what was recorded did not reach the collector.');
    process.exit(callsCut === 0 && isDelivered ? 0 : 1);
  }
  for (const signal of SIGNALS) process.on(signal, stop);
}
