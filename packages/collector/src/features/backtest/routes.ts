import { z } from 'zod';
import { languageOf } from '../../host/language.ts';
import { limitTo } from '../../host/limit-to.ts';
import { json, jsonBody, notFound, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { say } from '../../model/wording.ts';
import { storedFilter } from '../../pipeline/redact/stored-filter.ts';
import { findSessionId, readTurn } from '../../store/read-traces.ts';
import { backtestEventSchema, backtestRequestSchema, suggestionEventSchema, suggestionRequestSchema } from './api.ts';
import { caseRequestSchema, savedCaseSchema } from './cases/api.ts';
import { fixListSchema } from './fixes/api.ts';
import { JOBS } from './jobs.ts';
import { runBacktest } from './run-backtest.ts';
import { NDJSON, scanStreamer } from './stream-scan.ts';
import { suggestPolicy } from './suggest/suggest-policy.ts';
import { versionRoutes } from './versions/routes.ts';

const NO_TURN = say('No turn has this trace id.', '没有这个 trace id 对应的轮次。');
const NO_SESSION = say('No session has this id.', '没有这个 id 对应的会话。');
const NO_STEP = say('The turn has no such step that a rule could judge.', '这一轮中没有可由规则评估的这个步骤。');

function lines(schema: z.ZodType): { description: string; content: Record<string, { schema: z.ZodType }> } {
  return { description: 'Lines of JSON: progress, then the result or an error', content: { [NDJSON]: { schema } } };
}

export function backtestRoutes(host: ServingHost) {
  const { redactor } = host;
  const streamScan = scanStreamer(host);
  return versionRoutes(host)
    .openapi(
      teamRoute('post', '/policies/backtest', 'view', {
        summary: 'Run a candidate policy over recorded traffic. Nothing is stored',
        request: { body: jsonBody(backtestRequestSchema) },
        responses: { 200: lines(backtestEventSchema) },
      }),
      async (c) => {
        const { traces, runJob } = limitTo(host, c.var.reach);
        const { source, baseline, session, calls, examples, ...filter } = storedFilter(c.req.valid('json'), redactor);
        // A mistake in the policy is a 400, which can only be said before the answer begins.
        const contest = await runJob(JOBS.prepareContest, { source, baseline, filter });
        const sessionId = session ? await findSessionId(traces, redactor, session) : undefined;
        return streamScan(c, async (scanner) => {
          const report = await runBacktest(scanner, { ...contest, filter, sessionId, calls, examples });
          return languageOf(c) === 'zh'
            ? (await import('./wording/report-in-chinese.ts')).reportInChinese(report)
            : report;
        });
      },
    )
    .openapi(
      teamRoute('post', '/policies/suggestion', 'view', {
        summary: 'Draft a least-privilege policy from recorded traffic. Nothing is stored',
        request: { body: jsonBody(suggestionRequestSchema) },
        responses: { 200: lines(suggestionEventSchema) },
      }),
      (c) => {
        const filter = storedFilter(c.req.valid('json'), redactor);
        return streamScan(c, async (scanner) => ({ source: await suggestPolicy(scanner, filter) }));
      },
    )
    .openapi(
      teamRoute('get', '/sessions/{id}/fixes', 'view', {
        summary: 'Rules and limits that answer what happened in a session',
        request: { params: z.object({ id: z.string().max(4000) }) },
        responses: { 200: json(fixListSchema) },
      }),
      async (c) => {
        const { traces, runJob } = limitTo(host, c.var.reach);
        const sessionId = (await findSessionId(traces, redactor, c.req.valid('param').id)) ?? notFound(NO_SESSION);
        return c.json(await runJob(JOBS.findFixes, sessionId));
      },
    )
    .openapi(
      teamRoute('post', '/policies/case', 'view', {
        summary: 'Write a step as a case for navlog policy check. Nothing is stored',
        request: { body: jsonBody(caseRequestSchema) },
        responses: { 200: json(savedCaseSchema) },
      }),
      async (c) => {
        // Imported late, so that the collector starts without loading the evaluator.
        const { caseOfStep } = await import('./cases/case-of-step.ts');
        const { traces } = limitTo(host, c.var.reach);
        const asked = c.req.valid('json');
        const turn = (await readTurn(traces, asked.traceId)) ?? notFound(NO_TURN);
        return c.json((await caseOfStep(traces, turn, asked)) ?? notFound(NO_STEP));
      },
    );
}
