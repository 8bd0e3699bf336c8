import { Rejection, sign } from './model-content.ts';
import { itemsOf } from './model-responses.ts';

const isReference = ({ type, role, id }) => type === 'item_reference' || (id && !type && !role);
const rejectInput = (message) => new Rejection(message, { param: 'input' });

/** What OpenAI remembers between requests: each response with its history, and each item that it issued. */
export class ResponseStore {
  #responses = new Map();
  #items = new Map();
  /** The latest response of each conversation. */
  #latest = new Map();

  /** `body` is the request as `expand` returned it. */
  keep(body, response, events = []) {
    const isStored = body.store !== false;
    const { id, output } = response;
    if (isStored) this.#responses.set(id, { response, events, history: [...body.input, ...output] });
    if (body.conversation) this.#latest.set(body.conversation, id);
    for (const [at, item] of output.entries())
      this.#items.set(item.id, { item, isStored, before: output[at - 1], after: output[at + 1] });
  }

  get(id) {
    if (!this.#responses.has(id)) throw new Rejection(`Response with id '${id}' not found.`, { status: 404 });
    return this.#responses.get(id);
  }

  /** The request with all that the model would see in `input`. */
  expand(body) {
    const previous = body.previous_response_id ?? this.#latest.get(body.conversation);
    if (previous && !this.#responses.has(previous))
      throw new Rejection(`Previous response with id '${previous}' not found.`, { param: 'previous_response_id' });
    const items = itemsOf(body.input).map((item) => this.#resolve(item));
    this.#checkReasoning(items);
    return { ...body, input: [...(previous ? this.get(previous).history : []), ...items] };
  }

  #resolve(item) {
    if (!item.id) return item;
    const issued = this.#items.get(item.id);
    if (!issued) throw rejectInput(`Item with id '${item.id}' not found.`);
    if (item.encrypted_content && item.encrypted_content !== sign(item.id))
      throw rejectInput(`The encrypted content for item ${item.id} could not be verified.`);
    const needsStore = isReference(item) || (item.type === 'reasoning' && !item.encrypted_content);
    if (needsStore && !issued.isStored)
      throw rejectInput(`Item with id '${item.id}' not found. Items are not persisted when \`store\` is set to false.`);
    return isReference(item) ? issued.item : item;
  }

  /** A reasoning item and the item that was issued after it come back as a pair. */
  #checkReasoning(items) {
    for (const [at, { id, type = 'message' }] of items.entries()) {
      const { before, after, isStored } = this.#items.get(id) ?? {};
      const lacking = (what) =>
        rejectInput(`Item '${id}' of type '${type}' was provided without its required ${what}.`);
      if (type === 'reasoning' && (!items[at + 1] || (isStored && items[at + 1].id !== after?.id)))
        throw lacking('following item');
      if (isStored && before?.type === 'reasoning' && items[at - 1]?.id !== before.id)
        throw lacking(`'reasoning' item: '${before.id}'`);
    }
  }
}
