import { byKey, LABELS } from '../../../model/dimensions.ts';
import { type Identity, identityOf } from '../nodes/identity.ts';
import { isGateways, type SpanNode } from '../nodes/span-node.ts';
import type { RelayedTurn } from './relayed-requests.ts';

/** What an agent says of its turn comes before what a gateway says, at whatever depth. */
export function wovenIdentity(nodes: readonly SpanNode[], absorbed: readonly RelayedTurn[]): Identity {
  if (absorbed.length === 0 && !nodes.some(isGateways)) return identityOf(nodes);
  const roots = absorbed.map(({ root }) => root);
  const own = identityOf(nodes.filter((node) => !isGateways(node)));
  const relayed = identityOf(roots.concat(nodes.filter(isGateways)));
  const reading = roots[0]?.reading;
  return {
    session: own.session ?? relayed.session,
    user: own.user ?? relayed.user,
    // Beside a whole turn of the gateway's, the other spans may be a proxy's.
    service: reading?.role === 'agent' ? (own.service ?? reading.name) : relayed.service,
    labels: byKey(LABELS, (key) => own.labels[key] ?? relayed.labels[key]),
    tags: { ...relayed.tags, ...own.tags },
    lostTags: own.lostTags || relayed.lostTags,
  };
}
