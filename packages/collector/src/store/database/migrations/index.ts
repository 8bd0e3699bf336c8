import { createRecord } from './01-record.ts';
import { createDerived } from './02-derived.ts';
import { noteAnswerArrivals } from './answer-arrivals.ts';
import { noteDoubts } from './doubts.ts';
import { MOVED_TO_FEATURES, noteInheritedTables } from './inherited.ts';
import { keepKnownValues } from './known-values.ts';
import type { Migration } from './migration.ts';
import { markJointlessRows } from './search-joints.ts';
import { countFailures } from './set-aside.ts';
import { shareMessages } from './share-messages.ts';
import { writeSideBySide } from './side-by-side.ts';
import { noteWaitOwners } from './wait-owners.ts';

/** A database's schema version is the number of these that it has run. Add to the end only. */
export const MIGRATIONS: Migration[] = [
  createRecord,
  createDerived,
  ...MOVED_TO_FEATURES,
  noteInheritedTables,
  writeSideBySide,
  shareMessages,
  keepKnownValues,
  noteAnswerArrivals,
  countFailures,
  markJointlessRows,
  noteDoubts,
  noteWaitOwners,
];
