import type { IncomingHttpHeaders } from 'node:http';
import { unescape as decodePercents } from 'node:querystring';
import type { Scope } from '@navlog/sdk';

/** Who a request is for. Some clients send other scripts as UTF-8, and others can only percent-encode them. */
export function readScope(headers: IncomingHttpHeaders): Scope {
  const read = (name: string): string | undefined => {
    const value = headers[`x-navlog-${name}`];
    return value ? decodePercents(Buffer.from(String(value), 'latin1').toString()) : undefined;
  };
  return { session: read('session'), user: read('user'), taskType: read('task-type') };
}
