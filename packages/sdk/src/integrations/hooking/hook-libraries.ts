import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { warnOnce } from '../../warn.ts';
import { installedRoots } from './installed-roots.ts';
import type { Library, Version } from './library.ts';
import { loadedFiles } from './loaded-files.ts';
import { canWatchLoads, type OnExports, watchLoads } from './watch-loads.ts';

const IN_PACKAGE = /^(?<root>.*\/node_modules\/(?<name>(?:@[^/]+\/)?[^/]+))\/(?<path>.+)$/;

/**
 * Hooks every copy of the libraries that is loaded now or later, and loads none that the application does not.
 * Where Node cannot tell what is loaded, it loads and hooks those that the application has installed.
 */
export async function hookLibraries(libraries: Library[]): Promise<void> {
  const supportedRoots = new Map<string, boolean>();
  const hookFor = (file: string): OnExports | undefined => {
    const { root = '', name, path = '' } = IN_PACKAGE.exec(file.replaceAll('\\', '/'))?.groups ?? {};
    const library = libraries.find((candidate) => candidate.name === name);
    if (!library) return undefined;
    if (!supportedRoots.has(root)) supportedRoots.set(root, checkVersion(library, root));
    return supportedRoots.get(root) ? hookOf(library, path) : undefined;
  };

  const loaded = canWatchLoads() ? loadedFiles() : undefined;
  if (loaded) {
    watchLoads(hookFor);
    await Promise.all(loaded.map((file) => hookFile(file, hookFor(file))));
    return;
  }
  const installed = libraries.flatMap((library) =>
    installedRoots(library)
      .filter((root) => checkVersion(library, root))
      .flatMap((root) => filesOf(library).map((path) => hookFile(join(root, path), hookOf(library, path)))),
  );
  await Promise.all(installed);
}

function filesOf(library: Library): string[] {
  return library.modules.flatMap(({ files }) => files);
}

function hookOf(library: Library, path: string): OnExports | undefined {
  const module = library.modules.find(({ files }) => files.includes(path));
  if (!module) return undefined;
  return (exports) => {
    try {
      module.hook(exports);
    } catch (error) {
      warnUnsupported(library, `This version of ${library.name} is not supported (${error})`);
    }
  };
}

async function hookFile(file: string, onExports: OnExports | undefined): Promise<void> {
  if (!onExports) return;
  try {
    // Synchronous where it can be, so that a call made right after an `init` that is not awaited is recorded.
    onExports(createRequire(file)(file));
  } catch {
    // The module is part of a graph that is still loading. If it is broken, the application's own import says so.
    await import(pathToFileURL(file).href).then(onExports, () => {});
  }
}

function checkVersion(library: Library, root: string): boolean {
  const version = readVersion(root);
  const rank = ([major, minor]: Version): number => major * 1e6 + minor;
  const [major = Number.NaN, minor = 0] = version.split('.').map(Number);
  const { from, below } = library.versions;
  const inRange = rank([major, minor]) >= rank(from) && rank([major, minor]) < rank(below);
  if (inRange && library.modules.every(({ files }) => files.some((path) => existsSync(join(root, path))))) return true;
  const range = `${from.join('.')} or later, below ${below.join('.')}`;
  warnUnsupported(library, `${library.name} ${version} is not supported (Navlog needs ${range})`);
  return false;
}

function readVersion(root: string): string {
  try {
    return String(JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).version);
  } catch {
    return 'of unknown version';
  }
}

function warnUnsupported({ name }: Library, problem: string): void {
  warnOnce(name, `${problem}, so its calls are neither recorded nor checked. The agent runs on.`);
}
