import type { Gate } from './gate.ts';

/** Holds every check until the policy has loaded, so that an `init` that is not awaited never fails open. */
export function pendingGate(loading: Promise<Gate>): Gate {
  const later = (act: (gate: Gate) => void): void => void loading.then(act).catch(() => {});
  return {
    loaded: async () => (await loading).loaded(),
    startTurn: (turn) => later((gate) => gate.startTurn(turn)),
    endTurn: (turn) => later((gate) => gate.endTurn(turn)),
    beforeModel: (call) => later((gate) => gate.beforeModel(call)),
    afterModel: (call, result) => later((gate) => gate.afterModel(call, result)),
    witness: (site, sighting) => later((gate) => gate.witness?.(site, sighting)),
    checkInput: async (turn, check) => (await loading).checkInput(turn, check),
    checkAnswer: async (turn, check) => (await loading).checkAnswer(turn, check),
    checkTool: async (call) => (await loading).checkTool(call),
  };
}
