// The limit of the token that wrote a record travels in an export as an attribute of its scope, which no stored scope has.
import { z } from 'zod';
import type { Attributes, Origin } from '../../model/records.ts';
import { parseJson } from '../dialects/json.ts';

const LIMIT = 'navlog.limit';

const names = z.array(z.string()).optional();
const limitSchema = z.array(z.object({ agents: names, environments: names }));

export const limitAttributes = ({ limit }: Origin): Attributes => (limit ? { [LIMIT]: JSON.stringify(limit) } : {});

/** What a sender says of its limit counts only with `keepsStated`. */
export function takeStatedLimit(origin: Origin, keepsStated = false): void {
  const stated = origin.scopeAttributes[LIMIT];
  if (stated === undefined) return;
  delete origin.scopeAttributes[LIMIT];
  const limit = keepsStated && limitSchema.safeParse(parseJson(stated)).data;
  if (limit) origin.limit = limit;
}
