import type { Database, Queries } from '../../store/database/database.ts';

const MAX_TOGETHER = 25;

type Work<T> = (trx: Queries) => Promise<T>;

interface Waiting {
  work: Work<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** A `write` whose waiting callers share one commit. A burst so takes one connection, and few waits for the disk. */
export function writeTogether(db: Database): <T>(work: Work<T>) => Promise<T> {
  const queue: Waiting[] = [];
  let isWriting = false;

  async function drain(): Promise<void> {
    isWriting = true;
    while (queue.length > 0) {
      const batch = queue.splice(0, MAX_TOGETHER);
      try {
        const results: unknown[] = [];
        await db.write(async (trx) => {
          for (const { work } of batch) results.push(await work(trx));
        });
        for (const [index, { resolve }] of batch.entries()) resolve(results[index]);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    isWriting = false;
  }

  return <T>(work: Work<T>): Promise<T> =>
    new Promise<T>((resolve, reject) => {
      queue.push({ work, resolve, reject });
      if (!isWriting) void drain();
    });
}
