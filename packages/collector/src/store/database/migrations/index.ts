import { createRecord } from './01-record.ts';
import { createDerived } from './02-derived.ts';
import { createFeedback } from './03-feedback.ts';
import { createIncidents } from './04-incidents.ts';
import { createApprovals } from './05-approvals.ts';
import { createAlerts } from './06-alerts.ts';
import { createAccessTables } from './07-access.ts';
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
