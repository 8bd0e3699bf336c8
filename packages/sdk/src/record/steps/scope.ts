import { mergeTags, type Tags } from './tags.ts';

/** Who a turn is for. The application sets it, and policies trust it. */
export interface Scope {
  /** The conversation. A turn with none is a session of its own. */
  session?: string | undefined;
  user?: string | undefined;
  role?: string | undefined;
  taskType?: string | undefined;
  /** Such as `{ tenant: 'acme' }`. Recorded, and given to the policy. They add to the outer ones, key by key. */
  tags?: Tags | undefined;
  /** The agent's name, in place of the one given to `init`. */
  agent?: string | undefined;
  /** Further facts about the user, such as a tier, for policies to read. */
  identity?: Record<string, unknown> | undefined;
  /** From `traceparent()` in another process: turns here join that turn as sub-agents. */
  traceparent?: string | undefined;
}

export function mergeScopes(outer: Scope, inner: Scope): Scope {
  // Facts about one user must not pass to another.
  const sameUser = inner.user === undefined || outer.user === undefined || inner.user === outer.user;
  const inherited = sameUser ? outer.identity : undefined;
  return {
    session: inner.session ?? outer.session,
    user: inner.user ?? outer.user,
    role: inner.role ?? outer.role,
    taskType: inner.taskType ?? outer.taskType,
    tags: mergeTags(outer.tags, inner.tags),
    agent: inner.agent ?? outer.agent,
    identity: inner.identity ? { ...inherited, ...inner.identity } : inherited,
    traceparent: inner.traceparent ?? outer.traceparent,
  };
}
