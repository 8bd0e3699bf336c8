import { parseResponse } from 'hono/client';
import { api, RequestError } from '../../ui/api.ts';
import type { Fix, PolicyVersion, Turn } from '../../ui/api-types.ts';
import { BLANK, type Candidate, currentDraft, editDraft, isEdited, pageCandidate } from './draft.ts';

export interface Link {
  session: string | undefined;
  version: string | undefined;
}

export interface Start {
  versions: PolicyVersion[];
  /** Those of the session that the user came from. */
  turns: Turn[];
  fixes: Fix[];
  /** The version that the link leads to. The menu's link leads to none in particular. */
  linked: PolicyVersion | undefined;
}

export const queryOf = ({ session, version }: Link): string => JSON.stringify([session, version]);

/** The report says so of a session that is gone. */
function unlessGone(error: unknown): undefined {
  if (!(error instanceof RequestError && error.status === 404)) throw error;
}

/** Puts a stored version in the editor, and compares with it from then on. */
export async function startFromVersion({ current, begin }: Candidate, id: string, signal?: AbortSignal): Promise<void> {
  const before = current().source;
  const { source } = await parseResponse(api.policies[':id'].$get({ param: { id } }, { init: { signal } }));
  // What was typed meanwhile stays.
  if (current().source === before || !isEdited(current())) begin(source, id);
}

/** A new draft begins from the version asked for, or else from the one that the session's agent uses now. Edits are never replaced. */
export async function loadStart(link: Link, abort: AbortSignal): Promise<Start> {
  const { session, version } = link;
  const [{ versions }, page, offered] = await Promise.all([
    parseResponse(api.policies.$get()),
    session
      ? parseResponse(api.sessions[':id'].$get({ param: { id: session }, query: {} })).catch(() => undefined)
      : undefined,
    session ? parseResponse(api.sessions[':id'].fixes.$get({ param: { id: session } })).catch(unlessGone) : undefined,
  ]);
  // The draft belongs to the link that was followed last.
  abort.throwIfAborted();
  const turns = page?.turns ?? [];
  const [turn] = turns;
  const usedBy = (fits: (use: PolicyVersion['uses'][number]) => boolean): PolicyVersion | undefined =>
    versions.find(({ uses }) => uses.some((use) => use.current && fits(use)));
  const base =
    versions.find(({ id }) => id === version) ??
    usedBy(({ agent, environment }) => agent === turn?.agent && environment === turn?.environment) ??
    usedBy(({ agent }) => !turn || agent === turn.agent) ??
    versions[0];

  if (currentDraft().begunAt !== queryOf(link) && !isEdited(currentDraft())) {
    editDraft({ ...BLANK, last: undefined, fixed: undefined, originalId: undefined });
    if (base) await startFromVersion(pageCandidate, base.id, abort);
    editDraft({ begunAt: queryOf(link) });
  }
  return { versions, turns, fixes: offered?.fixes ?? [], linked: session || version ? base : undefined };
}
