import { HALT_CATEGORY } from '../conventions.ts';
import type { Decision, Finding } from '../policy/evaluate.ts';
import type { Facts } from '../policy/facts.ts';
import { nameTest } from '../policy/name-test.ts';
import type { NameTest } from '../policy/policy.ts';
import type { OrderedPause } from '../policy/protocol.ts';

/** What stops a tool or a whole agent before any rule is asked, whatever the policy's mode. */
export interface Halt {
  /** Null for every agent of the process. */
  agent: string | null;
  /** Undefined for the whole agent. */
  covers: NameTest | undefined;
  finding: Finding & Pick<OrderedPause, 'message'>;
}

const DENIED = { outcome: 'deny', category: HALT_CATEGORY } as const;

export const haltFor = ({ agent, tool, reason, message }: OrderedPause): Halt => ({
  agent,
  covers: tool === null ? undefined : nameTest([tool]),
  finding: { ...DENIED, rule: 'paused', reason, message },
});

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

/** With no `tool`, only what stops the whole agent. */
export function findHalt(halts: readonly Halt[], agent: string | undefined, tool?: string): Halt | undefined {
  return halts.find(
    (halt) => (halt.agent ?? agent) === agent && (!halt.covers || (tool !== undefined && halt.covers(tool))),
  );
}

/** An answer that has been made is never held back by a halt. */
export function haltedDecision(halts: readonly Halt[], { stage, tool, context }: Facts): Decision | undefined {
  const halt = stage === 'output' ? undefined : findHalt(halts, context.agent, tool);
  return halt && { ...halt.finding, risk: undefined, mode: 'enforce', pending: [] };
}
