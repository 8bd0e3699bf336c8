import { maskData } from '../messages/mask-data.ts';
import { toolCallsOf } from '../messages/messages.ts';
import type { Protocol, ProtocolRequest } from '../protocols/protocol.ts';
import type { LoadedGate, Permit } from '../record/gate/gate.ts';
import { toolNameOf } from './stored-history.ts';

type Mask = NonNullable<Permit['mask']>;

const MAX_REMEMBERED_LENGTH = 4 * 1024 * 1024;

/** Each request repeats the results of all before it, and parsing them again would be most of its cost. */
let remembered = new WeakMap<Mask, Map<string, unknown>>();
let rememberedLength = 0;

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
  let isChanged = false;
  protocol.filterResults?.(body, ({ id, name }, result) => {
    const asked = id === undefined && name !== undefined ? undefined : callsById.get(id);
    let shown = result;
    for (const tool of asked?.map((call) => call.name) ?? [toolNameOf(id ?? '') ?? name]) {
      const mask = maskOf(tool);
      if (mask) shown = typeof shown === 'string' ? maskText(shown, mask) : maskValue(shown, mask);
    }
    isChanged ||= shown !== result;
    return shown;
  });
  return isChanged;
}

/** The value itself when it has nothing to hide, so that it is sent as the application wrote it. */
function maskValue(value: unknown, mask: Mask): unknown {
  let hides = false;
  const masked = maskData(value, (data) => {
    const shown = mask(data);
    hides ||= shown !== data;
    return shown;
  });
  return hides ? masked : value;
}

function maskText(text: string, mask: Mask): unknown {
  const known = remembered.get(mask)?.get(text);
  if (known !== undefined) return known;
  const masked = maskValue(text, mask);
  rememberedLength += text.length;
  if (rememberedLength > MAX_REMEMBERED_LENGTH) [remembered, rememberedLength] = [new WeakMap(), 0];
  else remembered.set(mask, (remembered.get(mask) ?? new Map()).set(text, masked));
  return masked;
}
