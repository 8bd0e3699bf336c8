import type { ToolCallPart } from '../../messages/messages.ts';
import type { ModelRequest, ModelResponse } from '../../messages/model-exchange.ts';

/** A call that a model asked for. Its fields change as the call is judged. */
export interface HeardCall extends ToolCallPart {
  id: string;
  /** The provider gave no id, so a framework may know the call under one of its own making. */
  isIdMade: boolean;
  /** A result for it in the next messages is the refusal, and no sign that the tool ran. */
  refused?: boolean;
}

export type Storage = Pick<ModelRequest, 'follows' | 'isStored'>;

/** What a gate that remembers a session is told. For a `call` and its `result`, the site is the call itself. */
export type Sighting =
  /** Each hook that sees the request tells of it. */
  | { kind: 'prompt'; request: ModelRequest }
  | ({ kind: 'reply'; response: ModelResponse; asked: readonly HeardCall[] } & Storage)
  /** A hook has a call in hand, which may yet be refused. */
  | { kind: 'call'; name: string; callId: string; arguments: unknown }
  /** `value` is the error of a call that failed, and `pieces` are what a tool yielded. */
  | { kind: 'result'; value: unknown; failed: boolean; isRead: boolean; pieces?: readonly unknown[] | undefined }
  | {
      kind: 'documents';
      query: unknown;
      documents: ReadonlyArray<{ content?: unknown; id?: unknown; source?: unknown }>;
    }
  | { kind: 'memory'; operation: 'read' | 'write'; key: string; value: unknown };
