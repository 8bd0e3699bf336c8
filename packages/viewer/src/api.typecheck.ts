// Never run, and never bundled. `tsc` fails here if the client, or a hook around it, stops knowing the API's types.
import type { InferResponseType } from 'hono/client';
import { parseResponse } from 'hono/client';
import { api } from './ui/api.ts';
import { useApi } from './ui/use-api.ts';
import { usePolled } from './ui/use-polled.ts';

export async function wrongCalls(): Promise<unknown[]> {
  const session = api.sessions[':id'];
  const args = { param: { id: 's-1' }, query: {} };
  return [
    // @ts-expect-error no such route
    api.sesions,
    // @ts-expect-error no such method
    api.facets.$post,
    // @ts-expect-error the id is missing
    session.$get({ query: {} }),
    // @ts-expect-error no such filter
    useApi(api.sessions.$get, { query: { colour: 'red' } }),
    // @ts-expect-error no such outcome
    usePolled(api.dashboard.$get, { query: { outcome: 'blocked' } }),
    // @ts-expect-error no such decision
    api.approvals[':id'].decision.$post({ param: { id: 'a-1' }, json: { decision: 'maybe' } }),
    // @ts-expect-error no such field
    (await parseResponse(session.$get(args))).turns[0]?.colour,
    // @ts-expect-error no such field
    useApi(session.$get, args).data?.colour,
    // @ts-expect-error no such field
    usePolled(session.$get, args).data?.colour,
  ];
}

type Verb = '$get' | '$post' | '$put' | '$patch' | '$delete';

/** The path of each call under `Part` whose answer has decayed to `any`. */
type Decayed<Part, Path extends string = ''> = {
  [Key in keyof Part & string]: Key extends Verb
    ? 0 extends 1 & InferResponseType<Part[Key]>
      ? `${Path} ${Key}`
      : never
    : Key extends `$${string}`
      ? never
      : Decayed<Part[Key], `${Path}/${Key}`>;
}[keyof Part & string];

export const noneDecayed = (decayed: Decayed<typeof api>): never => decayed;
