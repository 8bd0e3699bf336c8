import type { UnseenMessages } from '../../model/history/unseen-messages.ts';
import type { Markers } from '../../model/marker.ts';
import type { Step } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import type { ChatMessage } from '../dialects/messages/chat-message.ts';

/** What origins need of a turn that its steps do not show. Nothing is worked out until it is asked for. */
export interface Backstage {
  /** The nearest call of a tool within which the step was taken. */
  callAround(step: Step): Step | undefined;
  /** It is no part of the conversation, since it was taken within a tool, a retriever or a guardrail. */
  isAside(step: Step): boolean;
  /** What a model was sent. Messages that `unseen` has met may be left out. */
  promptOf(step: Step, unseen: UnseenMessages): ChatMessage[];
  replyOf(step: Step): ChatMessage[];
  /** The id of the response that a model call goes on from, whose messages the provider keeps. */
  responseBefore(step: Step): string | null;
}

export interface StagedTurn {
  turn: Turn;
  backstage: Backstage;
  /** Without it, a value is not found where it is hidden in one place and plain in another. */
  markers?: Markers | undefined;
}

/** For a turn of which only the steps are known. */
export const NO_BACKSTAGE: Backstage = {
  callAround: () => undefined,
  isAside: () => false,
  promptOf: () => [],
  replyOf: () => [],
  responseBefore: () => null,
};
