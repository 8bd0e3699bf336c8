import type { StepPlace } from '../../ui/api-types.ts';
import { originAddress } from '../../ui/origin-address.ts';
import type { OriginLink } from '../../ui/origin-badge.tsx';
import { placeOf } from '../model/origin-links.ts';
import { useReplay } from '../replay-context.ts';

/**
 * Makes links that follow a call's argument to another step. Back returns to that argument at the step that was left,
 * unless the link `isFromElsewhere`, as a finding's is, where the playhead may be on any step.
 */
export function useFollow({
  isFromElsewhere = false,
} = {}): (to: StepPlace, call: StepPlace, path: string) => OriginLink {
  const { player, address } = useReplay();
  return (to, call, path) => ({
    href: address.urlOf(originAddress(to, call, path)),
    onClick(event) {
      if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
      event.preventDefault();
      // The router would follow the link a second time.
      event.stopPropagation();
      if (!isFromElsewhere) address.replace(originAddress(placeOf(player.frame.peek()), call, path));
      address.push(originAddress(to, call, path));
    },
  });
}
