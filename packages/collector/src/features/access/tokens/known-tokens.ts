import { type Caller, callerOf } from '../../../host/caller.ts';
import type { Database } from '../../../store/database/database.ts';
import { rowKeyOf } from '../secret.ts';
import { holderOf, listTokens } from './tokens.ts';

const FRESH_MS = 500;

/** The tokens, in memory, so that a request costs no query however many arrive. */
export class KnownTokens {
  readonly #db: Database;
  #callers = new Map<string, Caller>();
  #wasAnyMade = true;
  #readMs = Number.NEGATIVE_INFINITY;
  #reading: Promise<void> | undefined;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Revoked ones count. */
  get wasAnyMade(): boolean {
    return this.#wasAnyMade;
  }

  callerFor(token: string): Caller | undefined {
    return this.#callers.get(rowKeyOf(token, false)) ?? this.#callers.get(rowKeyOf(token, true));
  }

  /** Reads them again unless that was just done. While the database is away, what was last read stands. */
  async refresh(): Promise<void> {
    if (performance.now() - this.#readMs < FRESH_MS) return;
    this.#reading ??= this.read()
      .catch(() => {})
      .finally(() => {
        this.#readMs = performance.now();
        this.#reading = undefined;
      });
    await this.#reading;
  }

  async read(): Promise<void> {
    const rows = await listTokens(this.#db.read);
    const active = rows.filter((row) => row.revoked_ms === null);
    this.#callers = new Map(active.map((row) => [row.digest, callerOf(holderOf(row))]));
    this.#wasAnyMade = rows.length > 0;
  }
}
