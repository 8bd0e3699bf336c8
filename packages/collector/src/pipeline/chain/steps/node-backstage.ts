import type { UnseenMessages } from '../../../model/history/unseen-messages.ts';
import type { Step } from '../../../model/step.ts';
import type { ChatMessage } from '../../dialects/messages/chat-message.ts';
import { label } from '../../dialects/values.ts';
import type { Backstage } from '../../origins/backstage.ts';
import type { SpanNode } from '../nodes/span-node.ts';

const PREVIOUS_RESPONSE = 'gen_ai.request.previous_response.id';

export class NodeBackstage implements Backstage {
  readonly #ordered: readonly SpanNode[];
  #nodes: Map<Step | null, SpanNode> | undefined;
  #calls: Map<SpanNode, Step | undefined> | undefined;

  constructor(ordered: readonly SpanNode[]) {
    this.#ordered = ordered;
  }

  callAround(step: Step): Step | undefined {
    const start = this.#nodeOf(step);
    if (!start?.aside) return undefined;
    this.#calls ??= new Map();
    const climbed: SpanNode[] = [];
    let node = start.parent;
    for (; node && node.step?.kind !== 'tool' && !this.#calls.has(node); node = node.parent) climbed.push(node);
    const call = node?.step?.kind === 'tool' ? node.step : node ? this.#calls.get(node) : undefined;
    for (const each of climbed) this.#calls.set(each, call);
    return call;
  }

  isAside(step: Step): boolean {
    return this.#nodeOf(step)?.aside ?? false;
  }

  promptOf(step: Step, unseen: UnseenMessages): ChatMessage[] {
    return this.#nodeOf(step)?.shortenedInput((attributes) => unseen.of(attributes)) ?? [];
  }

  replyOf(step: Step): ChatMessage[] {
    return this.#nodeOf(step)?.output ?? [];
  }

  responseBefore(step: Step): string | null {
    return label(this.#nodeOf(step)?.attributes[PREVIOUS_RESPONSE]);
  }

  /** A step that was worked out from messages stands where the step that it follows does. */
  #nodeOf(step: Step): SpanNode | undefined {
    if (!this.#nodes) {
      this.#nodes = new Map();
      for (const node of this.#ordered) {
        this.#nodes.set(node.step, node);
        for (const follower of node.followers ?? []) this.#nodes.set(follower, node);
      }
    }
    return this.#nodes.get(step);
  }
}
