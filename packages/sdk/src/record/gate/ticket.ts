import type { Scope } from '../steps/scope.ts';

/**
 * An open request for approval, to be taken up with `resume`. It is plain JSON. It holds the call's arguments, the
 * caller's identity and what its rules read of the session, so keep it on the server.
 */
export interface Ticket {
  /** The request's id in the inbox. */
  id: string;
  tool: string;
  /** JSON text. */
  arguments: string;
  /** ISO 8601. */
  expiresAt: string;
  /** What `resume` needs. Its shape may grow. */
  state: {
    key: string;
    callId: string;
    rule: string;
    /** The limits that the approval lets the call pass. */
    overrun?: string[] | undefined;
    requestedAtMs: number;
    scope: Scope;
    isBare?: boolean | undefined;
    history?: string | undefined;
  };
}

export interface ResumeOptions {
  /** Waits for the decision, where by default a request that is still pending rejects at once. */
  wait?: boolean | undefined;
  signal?: AbortSignal | undefined;
}
