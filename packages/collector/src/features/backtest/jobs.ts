import type { Store } from '../../host/open-host.ts';
import type { ComparisonJob } from './compare/compare-page.ts';
import type { TrafficPage } from './traffic/read-page.ts';

/** Each loads its code when first run, so that a thread which only ingests never loads the evaluator. */
export const BACKTEST_JOBS = {
  /** Throws what is wrong with a policy, if anything is. */
  candidateVersion: async (_: Store, source: string) => (await import('./parse-once.ts')).parseOnce(source).version,
  comparePage: async (store: Store, job: ComparisonJob) =>
    (await import('./compare/compare-page.ts')).comparePage(store, job),
  surveyPage: async (store: Store, page: TrafficPage) =>
    (await import('./suggest/survey-page.ts')).surveyPage(store, page),
  prepareVersion: async (store: Store, source: string) =>
    (await import('./versions/prepare-version.ts')).prepareVersion(store, source),
};
