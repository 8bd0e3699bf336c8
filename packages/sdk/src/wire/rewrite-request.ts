import type { Protocol, ProtocolRequest } from '../protocols/protocol.ts';
import type { LoadedGate } from '../record/gate.ts';
import { maskData } from '../record/mask-data.ts';
import { toolCallsOf } from '../record/messages.ts';
import type { OpenModelCall } from '../record/open-model-call.ts';
import { inFrame } from '../record/state.ts';
import { toolNameOf } from './stored-history.ts';

/** The application keeps its results unmasked, so every request has all of them masked anew. True if any was. */
export function maskResults(
  { maskOf }: LoadedGate,
  protocol: Protocol,
  body: unknown,
  { input }: ProtocolRequest,
): boolean {
  if (!maskOf) return false;
  // Some servers use one id for calls of different tools.
  const callsById = Map.groupBy(toolCallsOf(input), ({ id }) => id);
  let hidden = 0;
  protocol.filterResults?.(body, ({ id, name }, result) => {
    const names = callsById.get(id)?.map((call) => call.name) ?? [toolNameOf(id ?? '')];
    const tools = new Set(id === undefined && name !== undefined ? [name] : names);
    return [...tools].reduce((value, tool) => {
      const mask = maskOf(tool ?? name);
      if (!mask) return value;
      const before = hidden;
      const masked = maskData(value, (data) => {
        const shown = mask(data);
        if (shown !== data) hidden++;
        return shown;
      });
      return hidden > before ? masked : value;
    }, result);
  });
  return hidden > 0;
}

/** Takes out the tools that the provider would run and the policy refuses. True if there were any. */
export async function withholdTools(
  gate: LoadedGate,
  protocol: Protocol,
  body: unknown,
  model: OpenModelCall,
): Promise<boolean> {
  const offered = new Map<string, boolean>();
  protocol.filterProviderTools?.(body, (name, unnamed = false) =>
    Boolean(offered.set(name, unnamed || offered.get(name) === true)),
  );
  const refused = new Set<string>();
  for (const [name, unnamed] of offered) {
    if (!(await inFrame(model.outer, () => gate.mayOffer(model.turn, model.outer.scope, name, unnamed))))
      refused.add(name);
  }
  if (refused.size > 0) protocol.filterProviderTools?.(body, (name) => !refused.has(name));
  return refused.size > 0;
}
