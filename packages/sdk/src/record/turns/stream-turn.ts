import type { OpenTurn } from './open-turn.ts';
import { Run } from './run.ts';

/**
 * A turn whose callback yields its answer in pieces. It begins at the first read and lasts until the last.
 * Where an output rule could refuse the answer, no piece goes out before the whole is judged.
 */
export async function* streamTurn(
  start: () => OpenTurn,
  work: (turn: OpenTurn) => AsyncIterator<unknown>,
  shapeReply: (text: string) => unknown,
): AsyncGenerator<unknown, unknown> {
  const run = new Run(start());
  const { turn } = run;
  try {
    const reply = await turn.checkInput(true);
    if (reply) {
      turn.end({ answer: reply.text });
      return yield shapeReply(reply.text);
    }
    const isHeld = await turn.holdsText();
    const { pieces, answer } = run.tap(work(turn), isHeld);
    if (!isHeld) return yield* pieces;

    const held: unknown[] = [];
    let step = await pieces.next();
    for (; !step.done; step = await pieces.next()) held.push(step.value);
    const text = answer();
    const refusal = await turn.checkAnswer(text, true);
    turn.end({ answer: refusal?.text ?? text });
    yield* refusal ? [shapeReply(refusal.text)] : held;
    return refusal ? undefined : step.value;
  } catch (error) {
    run.fail(error);
    const reply = turn.replyBehind(error);
    if (reply) return yield shapeReply(reply.text);
    throw error;
  }
}
