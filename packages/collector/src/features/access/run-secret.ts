import { LRUCache } from 'lru-cache';
import type { Host } from '../../host/host.ts';
import type { WithAccess } from './config.ts';
import { digestOf, newSecret } from './secret.ts';

const MAX_SIGN_INS = 1000;

export const RUN_SECRET_PREFIX = 'navlog_run_';

/**
 * Where a browser sends its sign-in. It is no cookie, because a browser gives a cookie to every port of a host,
 * and so to any server that the guarded agent starts on this machine.
 */
export const PASS_HEADER = 'navlog-pass';

/** An open collector's credential, and the browsers that signed in with it. Both are in memory only, and end with the run. */
export class RunSecret {
  readonly text: string = RUN_SECRET_PREFIX + newSecret();
  readonly #digest = digestOf(this.text);
  readonly #passes: LRUCache<string, true>;

  constructor(signInMs: number) {
    this.#passes = new LRUCache({ max: MAX_SIGN_INS, ttl: signInMs });
  }

  /** Digests are compared, so that the time it takes says nothing of the secret. */
  is(text: string | undefined): boolean {
    return text !== undefined && digestOf(text) === this.#digest;
  }

  /** What a browser keeps in the secret's place. */
  newPass(): string {
    const pass = newSecret();
    this.#passes.set(digestOf(pass), true);
    return pass;
  }

  admits(pass: string | undefined): boolean {
    return pass !== undefined && this.#passes.has(digestOf(pass));
  }

  /** False if it was not signed in. */
  endPass(pass: string | undefined): boolean {
    return pass !== undefined && this.#passes.delete(digestOf(pass));
  }
}

const secrets = new WeakMap<Host<WithAccess>, RunSecret>();

/** The gate and the sign-in routes of one collector share it. */
export function runSecretOf(host: Host<WithAccess>): RunSecret {
  const secret = secrets.get(host) ?? new RunSecret(host.config.access.sign_in_lifetime);
  secrets.set(host, secret);
  return secret;
}
