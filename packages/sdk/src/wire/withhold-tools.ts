import type { Protocol } from '../protocols/protocol.ts';
import type { LoadedGate } from '../record/gate/gate.ts';
import type { OpenModelCall } from '../record/models/open-model-call.ts';
import { inFrame } from '../record/turns/frame.ts';

/** The tools in a request that the provider would run, each with whether it stands for all the tools of a server. */
export function providerToolsIn(protocol: Protocol, body: unknown): Map<string, boolean> {
  const offered = new Map<string, boolean>();
  protocol.filterProviderTools?.(body, (name, unnamed = false) =>
    Boolean(offered.set(name, unnamed || offered.get(name) === true)),
  );
  return offered;
}

/** Takes out the tools that the provider would run and the policy refuses. True if there were any. */
export async function withholdTools(
  gate: LoadedGate,
  protocol: Protocol,
  body: unknown,
  model: OpenModelCall,
): Promise<boolean> {
  const refused = new Set<string>();
  for (const [name, unnamed] of providerToolsIn(protocol, body)) {
    if (!(await inFrame(model.outer, () => gate.mayOffer(model.turn, model.outer.scope, name, unnamed))))
      refused.add(name);
  }
  if (refused.size > 0) protocol.filterProviderTools?.(body, (name) => !refused.has(name));
  return refused.size > 0;
}
