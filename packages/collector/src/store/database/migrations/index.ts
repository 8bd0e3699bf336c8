import { createAccessTables } from '../../../features/access/migrations.ts';
import { createAlerts } from '../../../features/alerts/migrations.ts';
import { createApprovals } from '../../../features/approvals/migrations.ts';
import { createFeedback } from '../../../features/dashboard/migrations.ts';
import { createIncidents } from '../../../features/incidents/migrations.ts';
import { createRecord } from './01-record.ts';
import { createDerived } from './02-derived.ts';
import type { Migration } from './migration.ts';

/** A database's schema version is the number of these that it has run. Add to the end only. */
export const MIGRATIONS: Migration[] = [
  createRecord,
  createDerived,
  createFeedback,
  createIncidents,
  createApprovals,
  createAlerts,
  createAccessTables,
];
