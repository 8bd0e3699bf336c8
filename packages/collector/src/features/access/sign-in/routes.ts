import { actorOf, recordAudit } from '../../../host/audit.ts';
import { type Caller, callerOf, RUN_OWNER } from '../../../host/caller.ts';
import { createRouter, json, jsonBody, route } from '../../../host/router.ts';
import type { ServingHost } from '../../../host/serving-host.ts';
import { UserError } from '../../../model/user-error.ts';
import { say } from '../../../model/wording.ts';
import { signedInSchema, signInMethodsSchema, signInRequestSchema } from '../api.ts';
import type { WithAccess } from '../config.ts';
import { AttemptLimit } from '../request/attempt-limit.ts';
import { clientAddress } from '../request/client-address.ts';
import { PASS_HEADER, runSecretOf } from '../run-secret.ts';
import { whyRefused } from '../tokens/bearer-check.ts';
import { findToken, holderOf } from '../tokens/tokens.ts';
import { setSignInCookie, takeSignInCookie } from './cookie.ts';
import { beginSignIn, endSignIn, findSignIn } from './sign-ins.ts';

/** Only an open collector has callers with no name. */
const isOpenTo = (caller: Caller | null): boolean => caller?.name === null;

export function signInRoutes(host: ServingHost<WithAccess>) {
  const { config, db, log, publicUrl } = host;
  const runSecret = runSecretOf(host);
  const auditOwner = (action: string, details = {}): Promise<void> =>
    db.write((trx) => recordAudit(trx, { actor: actorOf(RUN_OWNER), action, details }));
  const attempts = new AttemptLimit();
  const addressOf = clientAddress(config.access.trusted_proxies);

  /** Undefined for a wrong token. */
  async function signIn(token: string): Promise<{ caller: Caller; secret: string } | undefined> {
    // A stranger's guess must not take a turn among the writers.
    if (!(await findToken(db.read, token))) return undefined;
    return db.write(async (trx) => {
      const row = await findToken(trx, token);
      if (!row) return undefined;
      if (row.role === 'ingest')
        throw new UserError(say('An ingest token cannot sign in.', '数据上报令牌不能用于登录。'), { status: 422 });
      const holder = holderOf(row);
      return {
        caller: callerOf(holder),
        secret: await beginSignIn(trx, config, { ...holder, tokenDigest: row.digest }),
      };
    });
  }

  return createRouter()
    .openapi(
      route('get', '/sign-in', 'anyone', {
        summary: 'The ways to sign in, beside a token',
        responses: { 200: json(signInMethodsSchema) },
      }),
      // At the public address, since the provider returns there and must find the cookie that the first step sets.
      (c) =>
        c.json({
          oidcUrl: config.access.oidc ? `${publicUrl()}/api/v1/oidc/start` : null,
          isOpen: isOpenTo(c.var.caller),
        }),
    )
    .openapi(
      route('post', '/sign-in', 'anyone', {
        summary: "Sign a browser in with a token, or with the secret of an open collector's run",
        request: { body: jsonBody(signInRequestSchema) },
        responses: { 200: json(signedInSchema) },
      }),
      async (c) => {
        const { token } = c.req.valid('json');
        // Before the limit: every local program has the same address, and none may lock the person out.
        if (isOpenTo(c.var.caller) && runSecret.is(token)) {
          await auditOwner('sign_in.link', { role: 'admin' });
          return c.json({ ...RUN_OWNER, pass: runSecret.newPass() });
        }
        const address = addressOf(c);
        const waitSeconds = attempts.waitSeconds(address);
        if (waitSeconds > 0) {
          c.header('retry-after', String(waitSeconds));
          throw new UserError(
            say(
              `Too many failed attempts. Try again in ${waitSeconds} s.`,
              `失败次数过多，请在 ${waitSeconds} 秒后重试。`,
            ),
            { status: 429 },
          );
        }
        const forgive = attempts.count(address);
        const signedIn = await signIn(token);
        if (!signedIn) {
          log.warn({ address }, 'a sign-in had a wrong or revoked token');
          throw new UserError(whyRefused(token), { status: 401 });
        }
        forgive();
        setSignInCookie(c, config, signedIn.secret);
        return c.json(signedIn.caller);
      },
    )
    .openapi(
      route('post', '/sign-out', 'anyone', {
        summary: "End the browser's sign-in",
        responses: { 204: { description: 'Signed out' } },
      }),
      async (c) => {
        if (runSecret.endPass(c.req.header(PASS_HEADER))) await auditOwner('sign_in.ended');
        const secret = takeSignInCookie(c, config);
        if (secret && (await findSignIn(db.read, config, secret))) await db.write((trx) => endSignIn(trx, secret));
        return c.body(null, 204);
      },
    );
}
