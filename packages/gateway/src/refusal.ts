/** A request that the gateway answers by itself. */
export class Refusal extends Error {
  readonly status: number;
  readonly code: string;
  /** Whether the same request may succeed later. */
  readonly mayRetry: boolean;

  constructor(status: number, code: string, message: string, mayRetry = false) {
    super(message);
    this.status = status;
    this.code = code;
    this.mayRetry = mayRetry;
  }

  /** The clients of every protocol look for an error's text in `error.message`. */
  toResponse(): Response {
    const { status, code, message, mayRetry } = this;
    const body = { type: 'error', error: { type: 'gateway_error', code, message } };
    return Response.json(body, { status, headers: { 'x-should-retry': String(mayRetry) } });
  }
}
