// Checked by tsc: the client and the config take exact types from the list of features.
import { hc, type InferRequestType, type InferResponseType } from 'hono/client';
import { expectTypeOf } from 'vitest';
import type { AllSections, Api } from './features.ts';

const api = hc<Api>('/api/v1');

expectTypeOf<InferResponseType<typeof api.info.$get>>().toEqualTypeOf<{ version: string; demo: boolean }>();
expectTypeOf<InferRequestType<typeof api.incidents.$post>>().toEqualTypeOf<{ json: { sessionId: string } }>();
expectTypeOf<InferResponseType<typeof api.import.$post>['spans']>().toBeNumber();
expectTypeOf(api.live.$get).toBeFunction();
expectTypeOf(api.oidc.start.$get).toBeFunction();
// @ts-expect-error There is no such route.
api.absent;

expectTypeOf<AllSections['alerts']['check_every']>().toBeNumber();
