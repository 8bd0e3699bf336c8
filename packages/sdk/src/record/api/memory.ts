import { DECISION } from '../../conventions.ts';
import { toText } from '../../support/to-text.ts';
import { currentFrame } from '../turns/frame.ts';
import { currentRuntime, recordStep, witness } from '../turns/runtime.ts';

export interface MemoryAccess {
  operation: 'read' | 'write';
  key: string;
  value?: unknown;
  /** What backs the value: a tool call's id, or a tool's name for its latest call in this turn. */
  source?: string | undefined;
}

/**
 * Records a read or a write of the agent's long-term memory.
 *
 * @example memory({ operation: 'write', key: 'address', value: order.address, source: 'lookup_order' });
 */
export function memory({ operation, key, value, source }: MemoryAccess): void {
  witness(currentFrame(), () => ({ kind: 'memory', operation, key: String(key), value }));
  recordStep(`memory ${operation}`, (span) =>
    span
      .set(DECISION.segment, 'tool')
      .set(DECISION.memoryOperation, operation)
      .set(DECISION.memoryKey, toText(key))
      .set(DECISION.untrusted, currentRuntime()?.gate?.statedDistrust?.({ via: 'memory', name: key }))
      .set(DECISION.memoryValue, toText(value))
      .set(DECISION.memorySource, source && (currentFrame().turn?.root.lastCallIds.get(source) ?? source)),
  );
}
