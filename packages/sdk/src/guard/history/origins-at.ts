import type { History } from '../../policy/facts.ts';
import type { Site } from '../../record/gate/gated-turn.ts';
import type { SessionMemory } from './session-memory.ts';

/**
 * Traces by the marks that the sources bear: the policy's, and some that a name cannot tell. A turn that joins another
 * process's cannot know what that one read, so there a value with no origin may be a planted one.
 */
export function originsAt({ scope }: Site, { origins }: SessionMemory): History['origins'] {
  return {
    trace(value) {
      const origin = origins.trace(value);
      return scope.traceparent && origin.from === 'none' ? { ...origin, untrusted: true } : origin;
    },
  };
}
