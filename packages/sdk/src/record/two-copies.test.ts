import { expect, test, vi } from 'vitest';

test('a second copy of the SDK finds the runtime, the frame and the hooked tools of the first', async () => {
  const load = async () => {
    vi.resetModules();
    return {
      ...(await import('./turns/runtime.ts')),
      ...(await import('./turns/frame.ts')),
      ...(await import('./tools/hooked-tools.ts')),
    };
  };
  const first = await load();
  const [runtime, frame] = [Object({ agent: 'first' }), { scope: { user: 'u-7' } }];
  first.setRuntime(runtime);
  first.noteHookedTool('refund');

  const second = await load();
  expect(second.currentRuntime).not.toBe(first.currentRuntime);
  expect(second.currentRuntime()).toBe(runtime);
  expect(second.isHookedTool('refund')).toBe(true);
  expect(first.inFrame(frame, second.currentFrame)).toBe(frame);
  second.setRuntime(undefined);
  expect(first.currentRuntime()).toBeUndefined();
  // Released copies look for these names.
  const shared = Reflect.get(globalThis, Symbol.for('navlog.state.2'));
  expect(Object.keys(shared).sort()).toEqual(['frames', 'hookedTools', 'runtime']);
});
