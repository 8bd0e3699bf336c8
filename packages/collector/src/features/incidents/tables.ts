import type { Generated } from 'kysely';
import { ownTables } from '../../host/own-tables.ts';
import type { Cause } from './api.ts';

type IncidentTables = {
  /** A session has at most one. */
  incidents: {
    id: string;
    session_id: string;
    title: string;
    cause: Cause | null;
    summary: string;
    remedy: string;
    title_revision: Generated<string>;
    summary_revision: Generated<string>;
    remedy_revision: Generated<string>;
    created_by: string | null;
    created_ms: number;
    updated_ms: number;
  };
  /** The start of the step's turn, and the step's place in it, put pins in order. */
  incident_pins: {
    incident_id: string;
    trace_id: string;
    step_id: string;
    started_ms: number;
    step_index: number;
    note: string;
    revision: string;
  };
  /** The search terms of what people wrote. The session's own text is in the main index. */
  incident_terms: { incident_id: string; term: string };
};

export const withIncidents = ownTables<IncidentTables>();
