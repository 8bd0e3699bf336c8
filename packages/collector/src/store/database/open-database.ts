import { resolve } from 'node:path';
import { UserError } from '../../model/user-error.ts';
import type { Database } from './database.ts';
import { migrate, type TableOwner } from './migrate.ts';
import { WriteLock } from './sqlite/write-lock.ts';

export function isPostgresUrl(location: string): boolean {
  return /^postgres(ql)?:\/\//i.test(location);
}

/** A location that is safe to print: a URL loses its password and parameters. */
export function describeLocation(location: string): string {
  if (!isPostgresUrl(location)) return location;
  const url = URL.parse(location);
  return url ? `${url.protocol}//${url.host}${url.pathname}` : 'the PostgreSQL URL';
}

/** Connects to a database that is already migrated. Threads of one collector pass the same `lockMemory`. */
export async function connectDatabase(location: string, lockMemory?: SharedArrayBuffer): Promise<Database> {
  if (isPostgresUrl(location)) {
    const { PostgresDatabase } = await import('./postgres/postgres-database.ts');
    return new PostgresDatabase(location);
  }
  const scheme = /^([a-z][a-z0-9+]+):\/\//i.exec(location)?.[1];
  if (scheme) throw new UserError(`--db takes a file path or a postgres:// URL, not ${scheme}://`);
  const { SqliteDatabase } = await import('./sqlite/sqlite-database.ts');
  return new SqliteDatabase(resolve(location), new WriteLock(lockMemory), lockMemory ? 'collector' : 'command');
}

/** Opens a SQLite file or a PostgreSQL database, and brings its tables, and those of `features`, up to this version. */
export async function openDatabase(
  location: string,
  { features, lockMemory }: { features?: readonly TableOwner[]; lockMemory?: SharedArrayBuffer } = {},
): Promise<Database> {
  let db: Database | undefined;
  try {
    db = await connectDatabase(location, lockMemory);
    await migrate(db, features);
    return db;
  } catch (error) {
    await db?.close();
    if (error instanceof UserError) throw error;
    const { message, code } = error as NodeJS.ErrnoException;
    throw new UserError(`Cannot open ${describeLocation(location)}: ${message || code}`);
  }
}
