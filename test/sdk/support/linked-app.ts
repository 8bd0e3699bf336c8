import { mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ROOT, scratchDir } from '../../support/collector.ts';

/** An application outside the checkout, whose packages are links, as under pnpm. */
export function makeApp(files, linked = []) {
  const dir = realpathSync(scratchDir());
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const place = (path) => {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    return join(dir, path);
  };
  for (const name of ['@navlog/sdk', ...linked])
    symlinkSync(realpathSync(join(ROOT, 'node_modules', name)), place(`node_modules/${name}`));
  for (const [path, content] of Object.entries(files)) writeFileSync(place(path), content);
  return dir;
}
