import type { Feature } from '../../host/feature.ts';
import { accessConfigSchema, type WithAccess } from './config.ts';
import { addLimits, createAccessTables } from './migrations.ts';

export const access = {
  name: 'access',
  routes: async (host) => (await import('./routes.ts')).accessRoutes(host),
  gate: async (host) => (await import('./access.ts')).createGate(host),
  config: accessConfigSchema,
  migrations: [createAccessTables, addLimits],
} as const satisfies Feature<WithAccess>;
