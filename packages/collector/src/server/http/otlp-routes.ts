import type { Context } from 'hono';
import { createRouter, type Router, teamRoute } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import type { Encoding } from '../../model/records.ts';
import { OtlpError } from '../../pipeline/otlp/otlp-error.ts';
import { CONTENT_TYPES, encodeReceipt, encodeStatus, unlessForbidden } from '../../pipeline/otlp/responses.ts';
import { readBody } from './read-body.ts';

const RETRY_AFTER_SECONDS = '1';

function encodingOf(c: Context): Encoding | undefined {
  const type = c.req.header('content-type')?.split(';')[0]?.trim().toLowerCase();
  return (['protobuf', 'json'] as const).find((encoding) => CONTENT_TYPES[encoding] === type);
}

/** A google.rpc.Status in the request's own content type. */
export function otlpRefusal(c: Context, error: OtlpError): Response {
  const encoding = encodingOf(c) ?? 'json';
  if (error.status === 503) c.header('retry-after', RETRY_AFTER_SECONDS);
  return c.body(encodeStatus(encoding, error), error.status, { 'content-type': CONTENT_TYPES[encoding] });
}

export function otlpRoutes({ ingest }: ServingHost): Router {
  const router = createRouter();
  for (const signal of ['traces', 'logs', 'metrics'] as const) {
    const definition = teamRoute('post', `/v1/${signal}`, 'ingest', {
      summary: `Export ${signal} over OTLP/HTTP, in protobuf or JSON`,
      responses: {
        200: { description: signal === 'metrics' ? 'Not kept: a partial success that rejects every point' : 'Stored' },
        403: { description: "Not stored: all of it is outside the token's limit" },
        503: { description: 'Not stored; retry after Retry-After' },
      },
    });
    router.openapi(definition, async (c) => {
      const encoding = encodingOf(c);
      if (!encoding)
        throw new OtlpError(415, `Content-Type must be ${CONTENT_TYPES.protobuf} or ${CONTENT_TYPES.json}.`);
      const receipt = await ingest.store(async (reserve) => ({
        signal,
        encoding,
        reach: c.var.reach,
        body: await readBody(c.env.incoming, reserve),
      }));
      return c.body(encodeReceipt(signal, encoding, unlessForbidden(receipt)), 200, {
        'content-type': CONTENT_TYPES[encoding],
      });
    });
  }
  return router;
}
