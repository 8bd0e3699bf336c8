import type { Host } from '../../host/host.ts';
import { MAX_KNOWN_VALUES } from '../../store/trace-store.ts';

/** The store rewrites its own turns. This does the same for the features' rows, for one page of sessions. */
export function carryNews({ traces, forgetters, log }: Host): Promise<number> {
  return traces.takeNews(async (trx, news) => {
    const hiders = new Map(news.map(({ sessionId, hide }) => [sessionId, hide]));
    for (const forgetter of forgetters) await forgetter.hide?.(trx, hiders);
    for (const { sessionId } of news.filter(({ hasOverflowed }) => hasOverflowed))
      log.warn(
        { sessionId },
        `Keys gave away more than ${MAX_KNOWN_VALUES} values in one session. Further ones are hidden where they are found, but not throughout it.`,
      );
  });
}
