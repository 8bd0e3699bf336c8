import type { Question } from '../cel/run.ts';
import type { HistoryAnswer, HistoryRecord } from '../facts.ts';

/** Of a question inside a macro, the first answers are kept and the last, which is the one that ended the loop. */
const MAX_PER_QUESTION = 10;
const MAX_CHARS = 16_000;
const ENTRY_CHARS = 30;

/** Gathers what the history gave during one check, for the verdict's context. */
export class AnswerLog {
  readonly #byQuestion = new Map<string, HistoryAnswer[]>();
  #marks: string | undefined;
  #gap: string | undefined;

  add(question: Question, result: HistoryAnswer['result'], marks: string, gap: string | undefined): void {
    const answers = this.#byQuestion.get(question.text) ?? [];
    this.#byQuestion.set(question.text, answers);
    const call = question.call();
    if (!answers.some((answer) => answer.call === call))
      answers[Math.min(answers.length, MAX_PER_QUESTION - 1)] = { call, result };
    if (question.traces) this.#marks = marks;
    this.#gap = gap;
  }

  /** Undefined if nothing was asked. Where there is too much, the latest stay, since a check ends at the rule that denies. */
  toRecord(): HistoryRecord | undefined {
    const all = [...this.#byQuestion.values()].flat();
    if (all.length === 0) return undefined;
    let chars = 0;
    const first = all.findLastIndex(({ call }) => {
      chars += call.length + ENTRY_CHARS;
      return chars > MAX_CHARS;
    });
    return { answers: all.slice(first + 1), marks: this.#marks, gap: this.#gap };
  }
}
