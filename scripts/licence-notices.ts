import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rolldown } from 'tsdown';

const PACKAGE_ROOT = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
export const NOTICE_RULE = `\n${'-'.repeat(80)}\n\n`;

/** Writes the licence of every package that a build has copied code from. A package without one fails the build. */
export function licenceNotices(): Rolldown.Plugin {
  return {
    name: 'licence-notices',
    generateBundle(_options, bundle) {
      const files = Object.values(bundle).flatMap((output) => (output.type === 'chunk' ? output.moduleIds : []));
      const roots = new Set(files.flatMap((file) => PACKAGE_ROOT.exec(file) ?? []));
      const source = [...roots]
        .map((root) => noticeOf(root))
        .sort()
        .join(NOTICE_RULE);
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source });
    },
  };
}

/** A package's name, version and licence. `files` matches the files that hold the licence. */
export function noticeOf(root: string, files = /^(licen[cs]e|notice)/i): string {
  const read = (file: string): string => readFileSync(join(root, file), 'utf8');
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(root).filter((file) => files.test(file));
  if (texts.length === 0) throw new Error(`${name} is copied into the build, and has no licence file.`);
  return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
}
