import { z } from 'zod';
import { turnOriginsSchema } from '../../model/origins.ts';
import { stepSchema } from '../../model/step.ts';
import { FINDING_KINDS, turnSchema } from '../../model/turn.ts';

/** The boundary was never designed, was designed but not enforced, or was enforced but bypassed. */
export const CAUSES = ['not_designed', 'not_enforced', 'bypassed'] as const;

export const TEXT_FIELDS = ['title', 'summary', 'remedy'] as const;

/** The revision of a text that nobody has written yet. */
export const FIRST_REVISION = '0';

const causeSchema = z.enum(CAUSES);
const prose = z.string().trim().max(20_000);

const revisionsSchema = z.strictObject({ title: z.string(), summary: z.string(), remedy: z.string() });

const placeSchema = z.object({ traceId: z.string(), stepId: z.string() });

export const incidentSchema = z
  .object({
    id: z.string(),
    sessionId: z.string(),
    /** At first, the beginning of the session's first request. */
    title: z.string(),
    cause: causeSchema.nullable(),
    /** What happened. */
    summary: z.string(),
    /** What will be changed. */
    remedy: z.string(),
    /** Each changes when somebody rewrites that text. */
    revisions: revisionsSchema,
    createdBy: z.string().nullable(),
    createdAt: z.iso.datetime(),
    updatedAt: z.iso.datetime(),
    /** In the order in which the steps happened. */
    pins: z.array(placeSchema.extend({ note: z.string(), revision: z.string() })),
  })
  .meta({ id: 'Incident' });

/** What is left out stays as it is. A text is refused if `basedOn` names a revision of it other than the current one. */
export const incidentChangeSchema = z
  .strictObject({
    title: z.string().trim().max(300),
    cause: causeSchema.nullable(),
    summary: prose,
    remedy: prose,
    basedOn: revisionsSchema.partial(),
  })
  .partial();

/** Without a note, a step that is already pinned keeps the one that it has. */
export const pinChangeSchema = z.strictObject({ note: prose, basedOn: z.string() }).partial();

export const incidentListSchema = z.object({
  incidents: z.array(incidentSchema),
  /** How many incidents the search finds for each cause, whichever cause was asked for. */
  counts: z.record(z.enum([...CAUSES, 'unclassified']), z.number()),
  nextCursor: z.string().nullable(),
});

const suggestionSchema = placeSchema.extend({
  cause: causeSchema,
  /** A finding, a refusal that was not enforced, or an action that the policy allowed. */
  basis: z.enum([...FINDING_KINDS, 'would_block', 'allowed']),
});

/** What the record says about an incident. */
export const evidenceSchema = z.object({
  /** The pinned steps that are still in the session. Turns are numbered from 1. */
  steps: z.array(z.object({ traceId: z.string(), turnNumber: z.number(), step: stepSchema })),
  /** The session's first 100. */
  findings: z.array(
    z.object({ traceId: z.string(), turnNumber: z.number(), finding: turnSchema.shape.findings.element }),
  ),
  suggestion: suggestionSchema.nullable(),
});

/** All that a report is written from. */
export const reportSourceSchema = z.object({
  id: z.string(),
  turns: z.array(turnSchema),
  /** By trace id. A turn with no call has no entry. */
  origins: z.record(z.string(), turnOriginsSchema),
  incident: incidentSchema.optional(),
});

export type Cause = z.infer<typeof causeSchema>;
export type Incident = z.infer<typeof incidentSchema>;
export type IncidentList = z.infer<typeof incidentListSchema>;
export type Suggestion = z.infer<typeof suggestionSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
