import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { safely, warnOnce } from '../../warn.ts';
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
  const problems = new Map<string, string | undefined>();
  const hookIn = (library: Library, root: string, path: string): OnExports | undefined => {
    if (!problems.has(root)) problems.set(root, checkVersion(library, root));
    const problem = problems.get(root);
    if (problem === undefined) return hookOf(library, path);
    const { refuse } = library;
    return refuse && /\.[cm]?js$/.test(path)
      ? (exports) => safely(library.name, () => refuse(exports, problem))
      : undefined;
  };
  const hookFor = (file: string): OnExports | undefined => {
    const { root = '', name, path = '' } = IN_PACKAGE.exec(file.replaceAll('\\', '/'))?.groups ?? {};
    const library = libraries.find((candidate) => candidate.name === name);
    return library && hookIn(library, root, path);
  };

  const loaded = canWatchLoads() ? loadedFiles() : undefined;
  if (loaded) {
    watchLoads(hookFor);
    await Promise.all(loaded.map((file) => hookFile(file, hookFor(file))));
    return;
  }
  const installed = libraries.flatMap((library) =>
    installedRoots(library).flatMap((root) =>
      ['package.json', ...filesOf(library)].map((path) => hookFile(join(root, path), hookIn(library, root, path))),
    ),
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
  const require = createRequire(file);
  const viaImport = (): Promise<void> => import(pathToFileURL(file).href).then(onExports, () => {});
  // Under a loader such as tsx, `require` would compile an ES module into a second copy that the application never uses.
  if ('.mjs' in require.extensions && !process.versions.bun && !require.cache[file]) return viaImport();
  try {
    // Synchronous where it can be, so that a call made right after an `init` that is not awaited is recorded.
    onExports(require(file));
  } catch {
    // The module is part of a graph that is still loading. If it is broken, the application's own import says so.
    await viaImport();
  }
}

/** Warns of a version that is not supported, and returns what is wrong with it. */
function checkVersion(library: Library, root: string): string | undefined {
  const version = readVersion(root);
  const rank = ([major, minor]: Version): number => major * 1e6 + minor;
  const [major = Number.NaN, minor = 0] = version.split('.').map(Number);
  const { from, below } = library.versions;
  const inRange = rank([major, minor]) >= rank(from) && rank([major, minor]) < rank(below);
  if (inRange && library.modules.every(({ files }) => files.some((path) => existsSync(join(root, path)))))
    return undefined;
  const range = `${from.join('.')} or later, below ${below.join('.')}`;
  const problem = `${library.name} ${version} is not supported (Navlog needs ${range})`;
  warnUnsupported(library, problem);
  return problem;
}

function readVersion(root: string): string {
  try {
    return String(JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).version);
  } catch {
    return 'of unknown version';
  }
}

function warnUnsupported({ name, otherwise }: Library, problem: string): void {
  warnOnce(name, `${problem}. ${otherwise}`);
}
