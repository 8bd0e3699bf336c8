import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe } from 'vitest';
import { askShared } from './ask-shared.ts';
import { scratchDir } from './collector.ts';
import { describeWith } from './describe-with.ts';
import { hex } from './otlp.ts';
import { PART } from './part.ts';
import { INITDB } from './postgres-server.ts';

export const describeWithPostgres = describeWith(INITDB, 'PostgreSQL', 'sudo apt-get install postgresql');

/** Collectors that share a database must share a key: pass this as their `env`. */
export const SHARED_KEY = { NAVLOG_REDACTION_KEY: 'one key for every test collector' };

/**
 * Runs one suite on each database. `newDatabase` gives the `--db` of an empty one. In a file that `vitest.config.ts`
 * divides, SQLite is the quick part and PostgreSQL the slow one.
 */
export function describeOnEachDatabase(name: string, suite: (newDatabase: () => Promise<string>) => void) {
  if (PART !== 'slow') {
    describe(`${name} on SQLite`, () => {
      const dir = scratchDir();
      afterAll(() => rmSync(dir, { recursive: true, force: true }));
      suite(async () => join(dir, `${hex(4)}.db`));
    });
  }
  if (PART !== 'quick') describeWithPostgres(`${name} on PostgreSQL`, () => suite(() => askShared('database')));
}
