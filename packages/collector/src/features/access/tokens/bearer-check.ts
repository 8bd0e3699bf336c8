import { type Caller, callerOf } from '../../../host/caller.ts';
import type { Host } from '../../../host/host.ts';
import { say, type Wording } from '../../../model/wording.ts';
import { OtlpError } from '../../../pipeline/otlp/otlp-error.ts';
import { AttemptLimit } from '../request/attempt-limit.ts';
import { RUN_SECRET_PREFIX } from '../run-secret.ts';
import type { KnownTokens } from './known-tokens.ts';
import { findToken, holderOf } from './tokens.ts';

const WRONG_TOKEN = say('The token is wrong, or was revoked.', '令牌有误，或已被吊销。');

export const whyRefused = (token: string): Wording =>
  token.startsWith(RUN_SECRET_PREFIX)
    ? say(
        'A secret from a start-up link works only on the run that printed it, and only until the first token is made. ' +
          'Use the latest link, or make a token with "navlog token create".',
        '启动链接中的密钥只在打印它的那次运行中有效，且创建首个令牌后即失效。请使用最新的链接，或用“navlog token create”创建令牌。',
      )
    : WRONG_TOKEN;

/** Another scheme, such as a proxy's Basic, is not meant for the collector. */
export const bearerOf = (authorization: string | undefined): string | undefined =>
  /^bearer +(.+)$/i.exec(authorization ?? '')?.[1];

/** Finds a token's caller, or throws `OtlpError`. A good token passes whatever else has come from its address. */
export function bearerCheck(
  { db, log }: Host,
  known: KnownTokens,
): (token: string, address: () => string, onWait?: (seconds: number) => void) => Promise<Caller> {
  const attempts = new AttemptLimit();
  return async (token, address, onWait) => {
    const caller = known.callerFor(token);
    if (caller) return caller;

    const waitSeconds = attempts.waitSeconds(address());
    if (waitSeconds > 0) {
      onWait?.(waitSeconds);
      throw new OtlpError(429, `${WRONG_TOKEN.en} Too many such tokens have come from this address.`);
    }
    const forgive = attempts.count(address());
    // It may have been made a moment ago, and an exporter drops its batch on a 401.
    const row = await findToken(db.read, token).catch(() => {
      forgive();
      throw new OtlpError(503, 'The token could not be checked, because the database is out of reach. Try again.');
    });
    if (!row) {
      log.warn({ address: address() }, 'a request had a wrong or revoked token');
      throw new OtlpError(401, whyRefused(token).en);
    }
    forgive();
    return callerOf(holderOf(row));
  };
}
