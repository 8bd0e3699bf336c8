import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, scratchDir } from './support/collector.ts';

test('the check of imports names each one that runs upward or closes a circle, and no other', () => {
  const dir = scratchDir();
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const FILES = {
    'model/turn.ts': "import type { X } from '../store/sql/rows.ts';",
    'model/x.ts': "import './y.ts';",
    'model/y.ts': "await import('./x.ts');",
    'store/sql/rows.ts': '',
    'features/a/routes.ts': "import '../b/inner/words.ts'; import '../../store/sql/rows.ts';",
    'features/a/inner/words.ts': '',
    'features/b/routes.ts': "import type { X } from '../a/inner/words.ts';",
    'features/b/inner/words.ts': '',
    'features/c/routes.ts': "import '../a/routes.ts'; import '../../model/turn.ts';",
  };
  for (const [name, text] of Object.entries(FILES)) {
    const path = join(dir, 'packages/collector/src', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, 'scripts/check-imports.ts'), dir], {
    encoding: 'utf8',
  });
  expect([status, stderr.replaceAll('packages/collector/src/', '').trim().split('\n').sort()]).toEqual([
    1,
    [
      'features/a/routes.ts → features/b/inner/words.ts closes a circle of folders',
      'features/a/routes.ts → store/sql/rows.ts goes round TraceStore',
      'features/b/routes.ts → features/a/inner/words.ts closes a circle of folders',
      'model/turn.ts → store/sql/rows.ts runs upward',
      'model/x.ts → model/y.ts closes a circle of files',
    ],
  ]);
});
