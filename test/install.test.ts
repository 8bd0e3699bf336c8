import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { isSupported } from '../bin/node-version.js';
import { ROOT, scratchDir, startCollector } from './support/collector.ts';
import { startDemo } from './support/demo-command.ts';
import { startGateway } from './support/gateway.ts';
import { INSTALL_MS, installPacked, run } from './support/packed.ts';

const dir = scratchDir();
afterAll(() => rmSync(dir, { recursive: true, force: true }));

const manifest = (path: string) => JSON.parse(readFileSync(join(ROOT, path, 'package.json'), 'utf8'));

const agent = (sdk: string) => `import { init, turn } from '${sdk}';
  await init({ agent: 'installed', policy: { version: '1', risk: { read: 'allow' } } });
  await turn({ input: 'Hello', session: '${sdk}' }, async () => 'Hi');`;

test('the root manifest holds every runtime dependency, with no range that npm cannot read', () => {
  const needed = Object.entries({
    ...manifest('packages/sdk').dependencies,
    ...manifest('packages/collector').dependencies,
  });
  const { dependencies, devDependencies } = manifest('.');
  expect(dependencies).toEqual(Object.fromEntries(needed.filter(([name]) => !name.startsWith('@navlog/'))));
  expect(JSON.stringify(devDependencies)).not.toContain('workspace:');
});

test('an old Node is told which version is needed', async () => {
  expect(['20.20.2', '22.14.0', '23.7.0', '22.15.0', '24.0.0'].map(isSupported)).toEqual([
    false,
    false,
    false,
    true,
    true,
  ]);
  const pretend = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"20.20.2"})';
  await expect(run(process.execPath, ['--import', pretend, 'bin/navlog.js', 'serve'], ROOT)).rejects.toMatchObject({
    code: 1,
    stderr: 'Navlog needs Node 22.15 or later, and this is Node 20.20.2.\n',
  });
});

test('the packed product serves, runs its gateway and its demo, and offers its SDK, outside the checkout', {
  timeout: INSTALL_MS,
}, async () => {
  const project = await installPacked('.', join(dir, 'product'));
  const navlog = join(project, 'node_modules/.bin/navlog');
  await using collector = await startCollector({ command: [navlog] });
  await run(process.execPath, ['--input-type=module', '-e', agent('navlog/sdk')], project, {
    NAVLOG_ENDPOINT: collector.url,
  });
  await expect.poll(() => collector.get('sessions/navlog%2Fsdk')).toMatchObject({ turns: [{ answer: 'Hi' }] });
  const script = /src="\.?(\/assets\/[^"]+)"/.exec(await (await collector.fetch('/')).text())[1];
  expect((await collector.fetch(script)).status).toBe(200);

  const [upstream, policy] = [collector.url, { version: '1' }];
  await using gateway = await startGateway({ command: [navlog], upstream, endpoint: collector.url, policy });
  expect((await fetch(`${gateway.url}/v1/completions`, { method: 'POST' })).status).toBe(403);
  expect(await gateway.stop()).toBe(0);
  await expect.poll(async () => (await collector.get('sessions', { agent: 'test' })).sessions).toHaveLength(1);

  const ownDb = join(project, 'own.db');
  for (const isFirstRun of [true, false]) {
    await using demo = await startDemo(navlog, project, { NAVLOG_DB: ownDb });
    expect(demo.output.includes('Demo turns played')).toBe(isFirstRun);
    expect(await demo.get('info')).toMatchObject({ demo: true });
    expect((await demo.get('stats')).totals.turns).toBeGreaterThanOrEqual(2000);
  }
  expect(existsSync(ownDb)).toBe(false);
});

test('the SDK packs alone, with types and no native module', { timeout: INSTALL_MS }, async () => {
  const project = await installPacked('packages/sdk', join(dir, 'sdk'));
  expect(readdirSync(project, { recursive: true }).filter((file) => /\.node$|binding\.gyp$/.test(file))).toEqual([]);
  const notices = readFileSync(join(project, 'node_modules/@navlog/sdk/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of Object.keys(manifest('packages/sdk').devDependencies)) expect(notices).toContain(`${name} `);

  await using collector = await startCollector();
  await run(process.execPath, ['--input-type=module', '-e', agent('@navlog/sdk')], project, {
    NAVLOG_ENDPOINT: collector.url,
  });
  await expect.poll(() => collector.get('sessions/%40navlog%2Fsdk')).toMatchObject({ turns: [{ answer: 'Hi' }] });
  expect((await run(process.execPath, ['-p', "typeof require('@navlog/sdk').init"], project)).stdout).toBe(
    'function\n',
  );

  writeFileSync(
    join(project, 'typed.ts'),
    `import { tool } from '@navlog/sdk';
    import { OUTCOMES } from '@navlog/sdk/conventions';
    import { parsePolicy } from '@navlog/sdk/policy';
    import { createPriceBook } from '@navlog/sdk/pricing';
    const double = tool('double', async (input: { n: number }) => input.n * 2);
    export const result: number = await double({ n: 1 });
    // @ts-expect-error: these fail only if the types have not decayed to any
    await double({ n: '1' });
    // @ts-expect-error
    OUTCOMES.includes('maybe');
    // @ts-expect-error
    parsePolicy('').nothing;
    // @ts-expect-error
    createPriceBook().nothing;`,
  );
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', 'typed.ts'];
  expect(await run(join(ROOT, 'node_modules/.bin/tsc'), flags, project).catch((error) => error)).toMatchObject({
    stdout: '',
  });
});
