// This file's folder is `src` or `dist`. Both sit directly in the package, so the same relative paths serve either.
import { createRequire } from 'node:module';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const load = createRequire(import.meta.url);

export const VIEWER_DIR = fileURLToPath(new URL('../../viewer/dist', import.meta.url));
export const DEMO_CONFIG = fileURLToPath(new URL('../../demo/navlog.config.yaml', import.meta.url));
export const LEXICON_FILE = join(load.resolve('../../../package.json'), '../packages/collector/lexicon/words.bin');
export const WORKER_URL = new URL(`./worker${extname(import.meta.url)}`, import.meta.url);
export const VERSION: string = load('../../../package.json').version;
