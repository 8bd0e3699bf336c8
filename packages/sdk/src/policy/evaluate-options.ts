import type { AnswerLog } from './history/answer-log.ts';

export interface EvaluateOptions {
  /** The facts come from storage: a marker hides a value, and absent arguments or text were not recorded. */
  replay?: boolean;
  /** Is told what the history gave. */
  answers?: AnswerLog | undefined;
}
