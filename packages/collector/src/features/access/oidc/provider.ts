import type { Configuration } from 'openid-client';
import type { Log } from '../../../host/log.ts';
import type { OidcConfig } from '../config.ts';
import { rolesInAccessToken } from './access-token.ts';
import type { Claims } from './seats-of.ts';

const TIMEOUT_SECONDS = 10;

/** The secrets of one attempt, which bind the provider's answer to the browser that asked. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Account {
  issuer: string;
  subject: string;
  /** The ID token's claims, those of the userinfo endpoint, and the roles in the access token. */
  claimSets: Claims[];
}

/** Only the message: the library's errors carry the provider's whole answer, tokens included. */
export function causeOf(error: unknown): string {
  const { message, error: code, cause } = error as Error & { error?: string };
  return [message, code, cause instanceof Error && cause.message].filter(Boolean).join(': ');
}

/** The company's OpenID provider. It is first asked at the first sign-in, so its outage stops no collector's start. */
export class Provider {
  readonly #config: OidcConfig;
  readonly #log: Log;
  #discovery: Promise<Configuration> | undefined;

  constructor(config: OidcConfig, log: Log) {
    this.#config = config;
    this.#log = log;
  }

  async authorizationUrl(redirectUri: string, { state, nonce, verifier }: Challenge): Promise<string> {
    const client = await import('openid-client');
    return client.buildAuthorizationUrl(await this.#discovered(), {
      redirect_uri: redirectUri,
      scope: [...new Set(['openid', ...this.#config.scopes])].join(' '),
      state,
      nonce,
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    }).href;
  }

  /** Redeems the code in the address to which the provider sent the browser back. */
  async account(callbackUrl: URL, { state, nonce, verifier }: Challenge): Promise<Account> {
    const client = await import('openid-client');
    const server = await this.#discovered();
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await client.authorizationCodeGrant(server, callbackUrl, checks);
    const claims = tokens.claims();
    if (!claims) throw new Error('The provider sent no ID token');
    const claimSets: Claims[] = [claims];
    if (server.serverMetadata().userinfo_endpoint) {
      // Claims only ever grant, so going on without these cannot give too much.
      await client.fetchUserInfo(server, tokens.access_token, claims.sub).then(
        (info) => claimSets.push(info),
        (error) => this.#log.warn({ cause: causeOf(error) }, "userinfo failed, so only the tokens' claims count"),
      );
    }
    const person = { issuer: claims.iss, subject: claims.sub };
    const roles = rolesInAccessToken(tokens.access_token, { ...person, clientId: this.#config.client_id });
    if ('claims' in roles) claimSets.push(roles.claims);
    else
      this.#log.warn(
        { claim: roles.mismatch },
        "the access token's roles do not count, because this claim is missing or is not that of the sign-in",
      );
    return { ...person, claimSets };
  }

  #discovered(): Promise<Configuration> {
    this.#discovery ??= this.#discover().catch((error) => {
      this.#discovery = undefined;
      throw error;
    });
    return this.#discovery;
  }

  async #discover(): Promise<Configuration> {
    const client = await import('openid-client');
    const { issuer, client_id, client_secret, client_auth } = this.#config;
    const secret = process.env.NAVLOG_OIDC_CLIENT_SECRET || client_secret;
    const withSecret = client_auth === 'client_secret_basic' ? client.ClientSecretBasic : client.ClientSecretPost;
    const url = new URL(issuer);
    return client.discovery(url, client_id, undefined, secret ? withSecret(secret) : client.None(), {
      timeout: TIMEOUT_SECONDS,
      // The config admits http only on loopback.
      execute: url.protocol === 'http:' ? [client.allowInsecureRequests] : [],
    });
  }
}
