import type { Host } from '../../host/host.ts';
import { longJob } from '../../host/long-job.ts';
import type { ComparisonJob } from './compare/compare-page.ts';
import type { ContestRequest } from './compare/prepare-contest.ts';
import type { OrderedJob } from './in-order/compare-in-order.ts';
import type { TrafficPage } from './traffic/read-page.ts';

/** Each loads its code when first run, so that a thread which only ingests never loads the evaluator. */
export const JOBS = {
  prepareContest: async (host: Host, request: ContestRequest) =>
    (await import('./compare/prepare-contest.ts')).prepareContest(host, request),
  comparePage: async (host: Host, job: ComparisonJob) =>
    (await import('./compare/compare-page.ts')).comparePage(host, job),
  compareInOrder: longJob(async (host: Host, job: OrderedJob) =>
    (await import('./in-order/compare-in-order.ts')).compareInOrder(host, job),
  ),
  surveyPage: async (host: Host, page: TrafficPage) =>
    (await import('./suggest/survey-page.ts')).surveyPage(host, page),
  findFixes: async (host: Host, sessionId: string) =>
    (await import('./fixes/find-fixes.ts')).findFixes(host, sessionId),
  outlineVersion: async (_: Host, source: string) =>
    (await import('./versions/outline-version.ts')).outlineVersion(source),
  prepareVersion: async (host: Host, source: string) =>
    (await import('./versions/prepare-version.ts')).prepareVersion(host, source),
};
