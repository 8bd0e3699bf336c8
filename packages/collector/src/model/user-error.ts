import { say, type Wording } from './wording.ts';

export type RefusalStatus = 400 | 401 | 403 | 404 | 409 | 410 | 412 | 413 | 422 | 429 | 503;

/**
 * A failure that its message explains in full. The command line prints it as one line, with no stack, and the API answers
 * with its status, in the caller's language. Plain text is for failures that the viewer never shows.
 */
export class UserError extends Error {
  readonly wording: Wording;
  readonly status: RefusalStatus;

  constructor(message: Wording | string, { status = 400, ...options }: ErrorOptions & { status?: RefusalStatus } = {}) {
    const wording = typeof message === 'string' ? say(message, message) : message;
    super(wording.en, options);
    this.wording = wording;
    this.status = status;
  }
}
