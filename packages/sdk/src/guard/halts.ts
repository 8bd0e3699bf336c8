import { HALT_CATEGORY } from '../conventions.ts';
import type { Decision, Finding } from '../policy/evaluate.ts';
import type { Facts } from '../policy/facts.ts';
import { nameTest } from '../policy/name-test.ts';
import type { NameTest } from '../policy/policy.ts';
import type { OrderedPause } from '../policy/protocol.ts';
import type { GatedTurn, Site } from '../record/gate/gated-turn.ts';
import { currentFrame } from '../record/turns/frame.ts';

/** What stops a tool or a whole agent before any rule is asked, whatever the policy's mode. */
export interface Halt {
  /** Null for every agent of the process. */
  agent: string | null;
  /** Undefined for the whole agent. */
  covers: NameTest | undefined;
  finding: Finding & Pick<OrderedPause, 'message'>;
}

const DENIED = { outcome: 'deny', category: HALT_CATEGORY } as const;

/** A name that was typed in a hurry still stops its tool. */
export function haltFor({ agent, tool, reason, message }: OrderedPause): Halt {
  const fits = tool === null ? undefined : nameTest([tool.toLowerCase()]);
  const covers = fits && ((name: string): boolean => fits(name.toLowerCase()));
  return { agent, covers, finding: { ...DENIED, rule: 'paused', reason, message } };
}

export const NO_POLICY: Halt = {
  agent: null,
  covers: undefined,
  finding: {
    ...DENIED,
    rule: 'no-policy',
    reason: 'The agent follows the collector, and has no policy from it yet',
    message: {
      en: 'This service has no policy yet, so it cannot act. Please try again later.',
      zh: '服务尚未取得策略，暂时无法处理，请稍后再试。',
    },
  },
};

const isUnder = (turn: GatedTurn | undefined, agent: string): boolean =>
  turn !== undefined && (turn.scope.agent === agent || isUnder(turn.parent, agent));

/** With no `tool`, only what stops the whole agent. An agent's pause covers its sub-agents. */
export function findHalt(halts: readonly Halt[], { turn, scope }: Site, tool?: string): Halt | undefined {
  return halts.find(
    ({ agent, covers }) =>
      (agent === null || agent === scope.agent || isUnder(turn, agent)) &&
      (!covers || (tool !== undefined && covers(tool))),
  );
}

/** An answer that has been made is never held back by a halt. */
export function haltedDecision(halts: readonly Halt[], { stage, tool, context }: Facts): Decision | undefined {
  if (halts.length === 0 || stage === 'output') return undefined;
  const halt = findHalt(halts, { turn: currentFrame().turn, scope: { agent: context.agent } }, tool);
  return halt && { ...halt.finding, risk: undefined, mode: 'enforce', pending: [] };
}
