import type { ColumnDefinitionBuilder } from 'kysely';
import type { Ddl, Queries } from '../database.ts';

/** Once released, a migration never changes. */
export type Migration = (trx: Queries, ddl: Ddl) => Promise<void>;

export const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
export const primary = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.primaryKey().notNull();
