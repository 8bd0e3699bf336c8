import { chownSync, realpathSync, statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';

export const isBusy = (error: unknown): boolean => /^SQLITE_BUSY/.test((error as { code?: string }).code ?? '');

/** The lock is that of an empty database beside the store's, which the system takes from a process that dies. */
export async function runSolely<T>(storePath: string, work: () => Promise<T>): Promise<T | undefined> {
  const lockPath = `${realpathSync(storePath)}-lock`;
  const lock = new Sqlite(lockPath, { timeout: 0 });
  try {
    // A command under sudo must not leave a file that the collector cannot lock.
    const { uid, gid } = statSync(storePath);
    if (process.getuid?.() === 0 && statSync(lockPath).uid !== uid) chownSync(lockPath, uid, gid);
    try {
      lock.exec('pragma journal_mode = memory; begin immediate');
    } catch (error) {
      if (isBusy(error)) return undefined;
      throw error;
    }
    return await work();
  } finally {
    lock.close();
  }
}
