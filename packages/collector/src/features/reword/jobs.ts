import type { Host } from '../../host/host.ts';
import { MAX_KNOWN_VALUES } from '../../store/trace-store.ts';

/** The store rewrites its own turns. This does the same for the features' rows, for one page of sessions. */
function carry({ traces, forgetters, log }: Host, _: null): Promise<number> {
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

/** True when it is to be done again: there is more space to give back, or a rewrite may yet free some. */
async function tidy({ traces }: Host, _: null): Promise<boolean> {
  const isOwed = (await traces.backlog(Number.MAX_SAFE_INTEGER, 1)) > 0;
  return (await traces.reclaim()) || isOwed;
}

export const JOBS = { carry, tidy };
