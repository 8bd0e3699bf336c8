import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from 'vitest';
import { startGateway } from '../support/gateway.ts';
import { Caller } from './callers.ts';
import { newAgent } from './harness.ts';

export const call = (name, args, id = `call_${randomUUID()}`) => ({ calls: [{ id, name, args }] });
export const words = (text) => ({ text: [text] });
export const inputsOf = (sessions) => sessions.map((turns) => turns.map(({ input }) => input));

export function expectSound(sessions) {
  for (const turn of sessions.flat()) {
    expect(turn).toMatchObject({ status: 'completed', findings: [] });
    expect(turn.conflicts ?? []).toEqual([]);
  }
}

/**
 * Cases that share some gateways. Each plays its part and returns a check of its sessions, which runs as a test once the
 * gateways have stopped, and so have nothing more to say.
 */
export function useScenes(harness, count, policy) {
  const scenes = [];
  let sessions: object[][];
  beforeAll(async () => {
    const { collector, model } = harness;
    const options = { upstream: model.url, endpoint: collector.url, agent: newAgent(), policy };
    const gateways = await Promise.all(Array.from({ length: count }, () => startGateway(options)));
    try {
      // A gateway learns of those that started after it when it next asks for something.
      for (const gateway of gateways)
        await new Caller({ gateways: [gateway], apiKey: 'any', history: [...UNKNOWN] }).say('Hi');
      for (const scene of scenes) {
        const caller = ({ name = '', headers, ...settings } = {}) =>
          new Caller({
            gateways,
            apiKey: scene.id,
            headers: { 'x-navlog-task-type': `${scene.id} ${name}`.trim(), ...headers },
            ...settings,
          });
        scene.played = scene.play({ caller, gateways, model });
        await Promise.allSettled([scene.played]);
      }
    } finally {
      sessions = await harness.sessionsAfter(...gateways.map((each) => ({ ...each, agent: options.agent })));
    }
  }, 300_000);

  return (name, play) => {
    const scene = { id: `scene-${scenes.length}x`, play, played: undefined };
    scenes.push(scene);
    test(name, async () => {
      const check = await scene.played;
      const own = sessions.filter((turns) => turns.some(({ taskType }) => taskType?.startsWith(scene.id)));
      expect(own).not.toEqual([]);
      check?.(own);
    });
  };
}

const UNKNOWN = [
  { role: 'user', content: 'Good morning' },
  { role: 'assistant', content: 'Good morning' },
];
