import { z } from 'zod';
import { actorOf } from '../../host/audit.ts';
import { absentKeys } from '../../host/listed-keys.ts';
import { createRouter, json, jsonBody, notFound, route } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { say } from '../../model/wording.ts';
import { erasureJobSchema, erasureListSchema, erasureReportSchema, erasureRequestSchema } from './api.ts';
import { listJobs, readJob } from './erasure-rows.ts';
import { runnerOf } from './erasure-runner.ts';
import { JOBS, stopFlagOf } from './jobs.ts';
import { isPaddedId, refuseStrayPadding } from './padded-id.ts';
import { requestErasure, requireKeys, subjectOf } from './request-erasure.ts';

export function forgetRoutes(host: ServingHost) {
  const { db, key, background, runJob } = host;
  return createRouter()
    .openapi(
      route('post', '/erasures', 'admin', {
        summary: 'Show what belongs to a user, a session or a value, and with `confirm`, erase it',
        description:
          'It answers 409 when a redaction key of the store is missing, and 422 when an id with blanks around it finds nothing.',
        request: { body: jsonBody(erasureRequestSchema) },
        responses: {
          200: json(erasureReportSchema, 'What would be erased, or with `confirm`, what was'),
          202: json(erasureReportSchema, 'Not erased yet: follow `job`'),
        },
      }),
      async (c) => {
        const { confirm, waitSeconds, ...request } = c.req.valid('json');
        const subject = subjectOf(request);
        await requireKeys(host);
        if (!confirm || isPaddedId(subject)) {
          const stop = stopFlagOf(AbortSignal.any([background.signal, c.req.raw.signal]));
          const preview = await runJob(JOBS.previewErasure, { subject, stop });
          refuseStrayPadding(subject, preview);
          if (!confirm) return c.json(preview, 200);
        }
        const id = await requestErasure(host, subject, actorOf(c.var.caller));
        const report = await runnerOf(host).follow(id, 1000 * waitSeconds);
        return report.job?.state === 'done' ? c.json(report, 200) : c.json(report, 202);
      },
    )
    .openapi(
      route('get', '/erasures', 'admin', {
        summary: 'List erasures with their states, and the redaction keys that are not at hand',
        responses: { 200: json(erasureListSchema) },
      }),
      async (c) => {
        const { missing, lost } = await absentKeys(db.read, key.ring);
        return c.json({ jobs: await listJobs(db.read), missingKeys: missing, lostKeys: lost });
      },
    )
    .openapi(
      route('get', '/erasures/{id}', 'admin', {
        summary: 'Follow one erasure',
        request: { params: z.object({ id: z.coerce.number<string>().int().positive() }) },
        responses: { 200: json(erasureJobSchema) },
      }),
      async (c) =>
        c.json(
          (await readJob(db.read, c.req.valid('param').id)) ??
            notFound(say('No erasure has this id.', '没有这个擦除任务。')),
        ),
    );
}
