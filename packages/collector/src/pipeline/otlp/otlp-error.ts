export type OtlpErrorStatus = 400 | 401 | 403 | 413 | 415 | 429 | 503;

/** The refusal of a whole export request. Exporters retry a 429 or a 503. */
export class OtlpError extends Error {
  readonly status: OtlpErrorStatus;

  constructor(status: OtlpErrorStatus, message: string) {
    super(message);
    this.status = status;
  }
}
