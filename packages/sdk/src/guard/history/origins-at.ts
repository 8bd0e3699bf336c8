import type { ToolSource } from '../../origins/source.ts';
import type { History } from '../../policy/facts.ts';
import type { Site } from '../../record/gate/gated-turn.ts';
import type { SessionMemory } from './session-memory.ts';

/** Nothing is known of a tool with no name, so no policy can trust it. */
export const isNameless = ({ via, name }: Pick<ToolSource, 'via' | 'name'>): boolean =>
  via === 'result' && name === undefined;

/**
 * Traces by the marks of the policy that asks, which may be later than the texts. A turn that joins another process's
 * cannot know what that one read, so there a value with no origin may be a planted one.
 */
export function originsAt({ scope }: Site, { origins }: SessionMemory): History['origins'] {
  return {
    trace(value, distrusts) {
      const origin = origins.trace(value, distrusts && ((source) => isNameless(source) || distrusts(source)));
      return scope.traceparent && origin.from === 'none' ? { ...origin, untrusted: true } : origin;
    },
  };
}
