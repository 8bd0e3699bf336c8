import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, mkdtempSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { constants, gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CLI, cleanEnv, navlog, startCollector, type TestCollector } from '../support/collector.ts';
import { newTurn } from '../support/otlp.ts';

const TURNS = 2500;
let source: TestCollector;
let whole: string;

beforeAll(async () => {
  source = await startCollector();
  await source.send(Array.from({ length: TURNS }, () => newTurn().root()));
  whole = (await source.navlog(['export'])).stdout;
});
afterAll(() => source.stop());

const newFolder = () => mkdtempSync(join(source.dir, 'out-'));
const start = (...args) => spawn(process.execPath, [...CLI, ...args, '--db', source.db], { env: cleanEnv() });

/** Signals an export over an older file once it has begun to write. */
async function interrupted(signal) {
  const folder = newFolder();
  const file = join(folder, 'all.jsonl');
  writeFileSync(file, 'older', { mode: 0o640 });
  const child = start('export', '-o', file);
  const closed = once(child, 'close');
  await once(child.stderr, 'data');
  child.kill(signal);
  expect([(await closed)[1], readFileSync(file, 'utf8')]).toEqual([signal, 'older']);
  return { folder, file };
}

test('a signal leaves the older file and nothing else', async () => {
  expect(readdirSync((await interrupted('SIGINT')).folder)).toEqual(['all.jsonl']);
});

test('a kill leaves the older file, and the next export clears up and keeps its mode', async () => {
  const { folder, file } = await interrupted('SIGKILL');
  expect(await source.navlog(['export', '-o', file])).toMatchObject({ code: 0 });
  expect([readdirSync(folder), statSync(file).mode & 0o777]).toEqual([['all.jsonl'], 0o640]);
  expect(readFileSync(file, 'utf8') === whole).toBe(true);
});

test('a link, a named pipe and standard output are written through, and a missing folder is named', async () => {
  const folder = newFolder();
  const [link, pipe] = [join(folder, 'link'), join(folder, 'pipe')];
  symlinkSync('real.jsonl', link);
  execFileSync('mkfifo', [pipe]);
  const exportTo = (path) => source.navlog(['export', '-o', path]);
  const [piped, { stdout }, refused] = await Promise.all([
    readFile(pipe, 'utf8'),
    ...['/dev/stdout', join(folder, 'none/a'), link, pipe].map(exportTo),
  ]);
  expect([piped, stdout, readFileSync(link, 'utf8')].map((text) => text === whole)).toEqual([true, true, true]);
  expect([lstatSync(link).isSymbolicLink(), statSync(link).mode & 0o777]).toEqual([true, 0o600]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('its folder does not exist') });
});

test('a compressed export that was cut fails to import, and every whole line of it is stored', async () => {
  const cut = gzipSync(whole).subarray(0, -2000);
  const held = gunzipSync(cut, { finishFlush: constants.Z_SYNC_FLUSH }).toString().split('\n').length - 2;
  expect(await navlog(['import', '--db', join(newFolder(), 'new.db')], { input: cut })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`Imported ${held.toLocaleString('en')} spans`),
    stderr: expect.stringContaining('line 1: the export that begins here is incomplete'),
  });
});

test('an export holds what was there when it began', async () => {
  const child = start('export');
  await once(child.stdout, 'readable');
  await source.send(Array.from({ length: 50 }, () => newTurn().root()));
  expect(Buffer.concat(await child.stdout.toArray()).toString() === whole).toBe(true);
});
