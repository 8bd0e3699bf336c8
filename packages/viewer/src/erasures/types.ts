import type { InferResponseType } from 'hono/client';
import type { api } from '../ui/api.ts';

export type ErasureList = InferResponseType<typeof api.erasures.$get, 200>;
export type ErasureJob = ErasureList['jobs'][number];
export type ErasureKind = ErasureJob['kind'];
export type ErasureWait = NonNullable<ErasureJob['waitingFor']>;
export type ErasureReport = InferResponseType<typeof api.erasures.$post, 200>;
