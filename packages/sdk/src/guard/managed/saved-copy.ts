import { createCipheriv, createDecipheriv, hash, hkdfSync, randomBytes } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { type Orders, ordersSchema } from '../../policy/protocol.ts';
import type { Setup } from '../setup.ts';

const CIPHER = 'aes-256-gcm';
const [SALT_BYTES, TAG_BYTES] = [16, 16];
/** Each copy has a key of its own, from its salt. */
const NONCE = Buffer.alloc(12);

/** The last good orders, for a start during an outage. Rules may hold sensitive values, so it is sealed with the token. */
export class SavedCopy {
  readonly #options: Setup['options'];
  readonly #whose: string;

  constructor(options: Setup['options']) {
    this.#options = options;
    this.#whose = hash('sha256', JSON.stringify([options.endpoint, options.agent, options.environment]));
  }

  /** Undefined if there is none, or it is damaged, or was written under another token. */
  async read(): Promise<Orders | undefined> {
    try {
      const bytes = await readFile(this.#path);
      const decipher = createDecipheriv(CIPHER, this.#keyFor(bytes.subarray(0, SALT_BYTES)), NONCE, {
        authTagLength: TAG_BYTES,
      }).setAuthTag(bytes.subarray(-TAG_BYTES));
      const text = Buffer.concat([decipher.update(bytes.subarray(SALT_BYTES, -TAG_BYTES)), decipher.final()]);
      return ordersSchema.parse(JSON.parse(text.toString()));
    } catch {
      return undefined;
    }
  }

  /** Whole or not at all, since other processes of the agent may share the folder. */
  async write(orders: Orders): Promise<void> {
    const salt = randomBytes(SALT_BYTES);
    const cipher = createCipheriv(CIPHER, this.#keyFor(salt), NONCE);
    const bytes = Buffer.concat([salt, cipher.update(JSON.stringify(orders)), cipher.final(), cipher.getAuthTag()]);
    const path = this.#path;
    const draft = `${path}.${salt.toString('hex')}`;
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    try {
      await writeFile(draft, bytes, { mode: 0o600, flush: true });
      await rename(draft, path);
    } finally {
      await rm(draft, { force: true });
    }
  }

  get #path(): string {
    const folder = this.#options.policyCache ?? join(homedir(), '.navlog', 'policies');
    return join(folder, `${this.#whose.slice(0, 32)}.policy`);
  }

  #keyFor(salt: Buffer): Buffer {
    return Buffer.from(hkdfSync('sha256', this.#options.token ?? '', salt, this.#whose, 32));
  }
}
