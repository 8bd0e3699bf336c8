import { isAction, isObservation } from '@navlog/sdk/origins';
import { WITHHELD } from '../../model/marker.ts';
import type { ModelStep, Step, TextStep, VerdictStep } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import { type ChatMessage, callsIn, userText } from '../dialects/messages/chat-message.ts';
import type { Backstage, StagedTurn } from './backstage.ts';
import { feedOutcome, feedVerdict, refusalsAmong } from './feed-call.ts';
import { feedDocuments, feedMemory } from './feed-lookup.ts';
import { feedInput, feedPrompt, feedWords, type PromptSetting, textOf } from './feed-prompt.ts';
import type { KnownCall } from './known-calls.ts';
import type { SessionFeed } from './session-feed.ts';
import type { Place } from './session-texts.ts';

const isCalling = ({ kind }: Step): boolean => kind === 'tool' || kind === 'verdict' || kind === 'approval';

/** Gives a session the texts of one turn, as its steps start and end. */
export class TurnFeed {
  readonly turn: Turn;
  /** The call of another turn that this one is the work of. */
  caller: KnownCall | undefined;
  readonly #feed: SessionFeed;
  readonly #backstage: Backstage;
  readonly #calls = new Map<Step | undefined, KnownCall>();
  readonly #refusals: Map<string | null, VerdictStep>;
  readonly #replies = new Set<string>();
  /** An input that was inferred from a prompt waits for that prompt. */
  #waitingInput: TextStep | undefined;
  /** What is left of a prompt that was read ahead of its call. */
  #ahead: { step: Step; rest: ChatMessage[] } | undefined;

  constructor(feed: SessionFeed, { turn, backstage }: StagedTurn) {
    this.#feed = feed;
    this.turn = turn;
    this.#backstage = backstage;
    this.#refusals = refusalsAmong(turn.steps);
  }

  open(): void {
    const { warnings, steps, input } = this.turn;
    const { texts } = this.#feed;
    if (warnings.includes('set_aside')) texts.lacks('setAside');
    if (input === WITHHELD) texts.lacks('withheld');
    const isResumed = steps.some((step) => step.kind === 'approval' && step.verdictStepId === null);
    if (warnings.includes('missing_spans') || (input === null && !isResumed)) texts.lacks('unexported');
    const first = steps.findIndex((step) => step.kind === 'model' && !step.embedding && !this.#backstage.isAside(step));
    if (first > 0 && steps.slice(0, first).some(isCalling)) this.#readAhead(steps[first] as ModelStep, first);
  }

  start(step: Step): void {
    const feed = this.#feed;
    if (step.kind === 'input') this.#input(step);
    else if (step.kind === 'model' && !step.embedding) this.#prompt(step);
    else if (step.kind === 'answer') feed.addWords(step.text, this.#around(step));
    else if (step.kind === 'tool') {
      const call = feed.known.started(step, this.#placeOf(step));
      call.around = this.#around(step);
      if (step.subAgent && step.arguments !== null) feed.addWords(step.arguments, call.around);
      this.#calls.set(step, call);
    } else if (step.kind === 'verdict') feedVerdict(feed, step, this.#around(step));
  }

  end(step: Step): void {
    const feed = this.#feed;
    const call = this.#calls.get(step);
    if (step.kind === 'tool' && call) feedOutcome(feed, step, call, this.#refusals.get(step.id));
    else if (step.kind === 'retrieval') feedDocuments(feed, step, this.#placeOf(step), this.#around(step));
    else if (step.kind === 'memory') feedMemory(feed, step, this.#placeOf(step), this.#around(step));
    else if (step.kind === 'model' && !step.embedding) this.#reply(step);
  }

  callOf(step: Step): KnownCall | undefined {
    return this.#calls.get(step);
  }

  #placeOf({ id }: Step): Place {
    return { traceId: this.turn.traceId, stepId: id };
  }

  #around(step: Step): KnownCall | undefined {
    return this.#calls.get(this.#backstage.callAround(step)) ?? this.caller;
  }

  #input(step: TextStep): void {
    const around = this.#around(step);
    const modelId = step.inferred && step.id.replace(/-input$/, '');
    if (step.subAgent || around) this.#feed.addWords(step.text, around);
    else if (this.turn.steps.some(({ id, kind }) => id === modelId && kind === 'model')) this.#waitingInput = step;
    else if (isObservation(step.text))
      this.#feed.addResult(this.#feed.known.observed(this.#feed.lastReply, around), step.text, this.#placeOf(step));
    else feedInput(this.#feed, step.text, this.#placeOf(step));
  }

  /** A turn may begin by running what an earlier one asked for, and only its first prompt shows what led to that. */
  #readAhead(step: ModelStep, index: number): void {
    const messages = this.#backstage.promptOf(step, this.#feed.unseen);
    const early = this.turn.steps.slice(0, index).filter((each) => 'callId' in each);
    const names = new Set(early.map((each) => (each.kind === 'tool' ? each.name : each.tool)));
    const asking = messages.findLastIndex((message) => callsIn(message).some(({ name }) => names.has(name)));
    // Some producers leave a message's calls out.
    const isResumed = early.some(({ kind }) => kind === 'approval');
    const known = 1 + (asking < 0 && isResumed ? messages.findLastIndex(({ role }) => role === 'assistant') : asking);
    const input = this.turn.steps.find((each) => each.kind === 'input');
    if (input && known > 0) this.#input(input as TextStep);
    feedPrompt(this.#feed, messages.slice(0, known), this.#settingOf(step, messages));
    this.#ahead = { step, rest: messages.slice(known) };
  }

  #prompt(step: ModelStep): void {
    const feed = this.#feed;
    const before = this.#backstage.responseBefore(step);
    if (before !== null && !feed.responseIds.has(before)) feed.texts.lacks('unexported');
    // A guardrail's or a retriever's own model gives the agent nothing of its prompt.
    if (this.#backstage.isAside(step) && !this.#backstage.callAround(step)) return;
    const messages = this.#ahead?.step === step ? this.#ahead.rest : this.#backstage.promptOf(step, feed.unseen);
    feedPrompt(feed, messages, this.#settingOf(step, messages));
  }

  #reply(step: ModelStep): void {
    const feed = this.#feed;
    feed.responseIds.add(step.responseId);
    for (const message of this.#backstage.replyOf(step)) {
      feedWords(feed, message, this.#around(step), true);
      feed.lastReply = textOf(message);
      feed.action = isAction(feed.lastReply) ? feed.lastReply.trim() : undefined;
      if (feed.lastReply) this.#replies.add(feed.lastReply);
    }
  }

  #settingOf(step: ModelStep, messages: readonly ChatMessage[]): PromptSetting {
    const around = this.#around(step);
    const waiting = this.#waitingInput?.id === `${step.id}-input` ? this.#waitingInput : undefined;
    // An agent that the conversation was handed to is sent the user's own messages.
    const isHandedOver = (): boolean => userText(messages) === this.turn.input;
    return {
      place: this.#placeOf(step),
      around,
      isDelegated: around !== undefined || (step.subAgent !== undefined && !isHandedOver()),
      replies: this.#replies,
      input: waiting && { text: waiting.text, place: this.#placeOf(waiting) },
    };
  }
}
