import { generateKeyPairSync } from 'node:crypto';
import Provider from 'oidc-provider';
import { hex } from '../support/otlp.ts';
import { listenOnLoopback } from './harness.ts';

const LOGIN_PAGE = '<!doctype html><form><label>Account <input name="account"></label><button>Continue</button></form>';

const RESOURCE = 'urn:test:api';

export interface Shape {
  /** Claims that go into the ID token, beside the usual ones. */
  idClaims?: string[];
  /** Makes the access token a JWT, and gives its claims from the usual ones. Without it, the token is opaque. */
  accessToken?: (usual: Record<string, unknown>) => object;
}

/**
 * A real OpenID provider on loopback, whose login page takes any id in `accounts`. It is named localhost, so that to a
 * browser it is another site than a collector at 127.0.0.1.
 */
export async function startProvider(
  redirectUri: string,
  accounts: Record<string, object>,
  { idClaims = [], accessToken }: Shape = {},
) {
  const secret = hex(16);
  const server = await listenOnLoopback((request, response) => {
    const url = new URL(request.url, issuer);
    if (!url.pathname.startsWith('/interaction/')) return serve(request, response);
    const accountId = url.searchParams.get('account');
    if (!accountId) return response.writeHead(200, { 'content-type': 'text/html' }).end(LOGIN_PAGE);
    return provider.interactionFinished(request, response, accounts[accountId] ? { login: { accountId } } : DENIED);
  });
  const issuer = `http://localhost:${server.port}`;
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'navlog',
        client_secret: secret,
        redirect_uris: [redirectUri],
        token_endpoint_auth_method: 'client_secret_post',
      },
    ],
    jwks: { keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })] },
    cookies: { keys: [hex(16)] },
    pkce: { required: () => true },
    features: {
      devInteractions: { enabled: false },
      resourceIndicators: {
        enabled: accessToken !== undefined,
        defaultResource: () => RESOURCE,
        useGrantedResource: () => true,
        getResourceServerInfo: () => ({ scope: 'openid profile email', accessTokenFormat: 'jwt' }),
      },
    },
    formats: {
      customizers: { jwt: (_context, _token, jwt) => Object.assign(jwt, { payload: accessToken(jwt.payload) }) },
    },
    claims: {
      openid: ['sub', ...idClaims],
      profile: ['preferred_username', 'groups'],
      email: ['email', 'email_verified'],
    },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
    async loadExistingGrant({ oidc }) {
      const grant = new oidc.provider.Grant({ clientId: 'navlog', accountId: oidc.session.accountId });
      grant.addOIDCScope('openid profile email');
      grant.addResourceScope(RESOURCE, 'openid profile email');
      await grant.save();
      return grant;
    },
  });
  const serve = provider.callback();
  return { issuer, secret, close: server.close };
}

const DENIED = { error: 'access_denied' };
