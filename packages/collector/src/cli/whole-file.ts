import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { chmod, lstat, open, readdir, readlink, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { terminalText } from '../model/terminal-text.ts';
import { UserError } from '../model/user-error.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const MAX_LINKS = 40;
const OPEN_FILES = /^\/(dev|proc\/.+)\/fd$/;
const DRAFT_FOLDER = /^\.navlog-partial-(\d+)$/;

const CAUSES: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
  EISDIR: 'it is a folder',
  EROFS: 'the file system is read-only',
};

/** The regular file that a path names or would name, past any links. Undefined for a pipe, a device or an open descriptor. */
async function regularFileAt(path: string): Promise<string | undefined> {
  for (let links = 0, next = path; links < MAX_LINKS; links++) {
    const folder = await realpath(dirname(next));
    if (OPEN_FILES.test(folder)) return undefined;
    const file = join(folder, basename(next));
    const stats = await lstat(file).catch(() => undefined);
    if (!stats?.isSymbolicLink()) return !stats || stats.isFile() ? file : undefined;
    next = resolve(folder, await readlink(file));
  }
  return undefined;
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return pid === process.pid;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** A process that is killed outright cannot clear up, so the next one does. */
async function removeAbandonedDrafts(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const pid = DRAFT_FOLDER.exec(name)?.[1];
    if (pid && hasEnded(Number(pid))) await rm(join(folder, name), { recursive: true }).catch(() => {});
  }
}

async function sync(path: string, flags: string): Promise<void> {
  await using handle = await open(path, flags);
  await handle.sync();
}

async function replaceFile(file: string, write: (path: string) => Promise<unknown>): Promise<void> {
  const folder = dirname(file);
  // A folder, since SQLite keeps files of its own beside a database.
  const drafts = join(folder, `.navlog-partial-${process.pid}`);
  const draft = join(drafts, 'draft');
  const clearUp = (signal?: NodeJS.Signals): void => {
    for (const name of SIGNALS) process.off(name, clearUp);
    rmSync(drafts, { recursive: true, force: true });
    if (signal) process.kill(process.pid, signal);
  };
  await removeAbandonedDrafts(folder);
  for (const name of SIGNALS) process.on(name, clearUp);
  try {
    mkdirSync(drafts, { mode: 0o700 });
    writeFileSync(draft, '', { mode: 0o600 });
    await write(draft);
    await sync(draft, 'r+');
    const replaced = await stat(file).catch(() => undefined);
    if (replaced) await chmod(draft, replaced.mode);
    await rename(draft, file);
    // Windows cannot sync a folder.
    if (process.platform !== 'win32') await sync(folder, 'r');
  } finally {
    clearUp();
  }
}

/**
 * Has `write` fill an empty private file, which takes the name only once it is whole and on disk. Until then a file of
 * that name stays as it is. A pipe or a device is given to `write` itself.
 */
export async function writeWholeFile(path: string, write: (path: string) => Promise<unknown>): Promise<void> {
  try {
    const file = await regularFileAt(path);
    await (file === undefined ? write(path) : replaceFile(file, write));
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
    throw cause ? new UserError(`${terminalText(path)} could not be written, because ${cause}.`) : error;
  }
}
