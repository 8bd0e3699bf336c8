import type { ServingHost } from '../../host/serving-host.ts';
import { openChannel } from './channels/open-channel.ts';
import type { WithAlerts } from './config.ts';
import { queueDigest } from './digests/queue-digest.ts';
import { deliverNext } from './outbox/deliver-next.ts';
import { tidyAlerts } from './tidy-alerts.ts';
import { RuleChecker } from './watch/rule-checker.ts';

const OUTBOX_POLL_MS = 1000;
const TIDY_EVERY_MS = 30_000;
const DIGEST_POLL_MS = 30_000;
/** Under heavy traffic checks are spaced out, so that they take a tenth of the serving thread at most. */
const REST_PER_WORK = 9;
const MAX_REST_MS = 50_000;

/** Checks the rules, makes the digests and sends the messages for as long as the collector runs. */
export function startAlerts(host: ServingHost<WithAlerts>): void {
  const { background, config } = host;
  const { rules, digests, check_every: checkEveryMs } = config.alerts;
  const channels = Object.entries(config.alerts.channels).map(([name, settings]) => openChannel(name, settings));

  // Each channel has a loop of its own, so that a slow one holds up no other.
  for (const channel of channels) {
    background.every(OUTBOX_POLL_MS, `Sending to ${channel.name}`, () => deliverNext(host, channel, Date.now));
  }
  background.every(TIDY_EVERY_MS, 'Tidying alerts', () => tidyAlerts(host, Date.now()));
  const unlessStopping = (error: unknown): void => {
    if (!background.signal.aborted) throw error;
  };
  for (const digest of digests) {
    background.every(DIGEST_POLL_MS, `Making the digest ${digest.id}`, () =>
      queueDigest(host, digest, Date.now(), background.signal).catch(unlessStopping),
    );
  }
  if (rules.length === 0) return;

  const checker = new RuleChecker(host);
  background.every(checkEveryMs, 'Checking alert rules', async () => {
    const startedMs = performance.now();
    await checker.check(Date.now(), background.signal).catch(unlessStopping);
    const restMs = Math.min(MAX_REST_MS, REST_PER_WORK * (performance.now() - startedMs));
    if (restMs > checkEveryMs) await background.pause(restMs - checkEveryMs);
  });
}
