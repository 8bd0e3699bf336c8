/** Where in a text, counting from 1. */
export interface Position {
  line: number;
  col: number;
}

/**
 * A mistake in a policy, a config or another file that a person wrote. Its `cause` is the YAML error or the schema's issue,
 * where there is one, so that a program can word the problem itself.
 */
export class FileError extends Error {
  override readonly name = 'FileError';
  readonly file: string;
  /** From 1. Null when the settings were given as an object. */
  readonly line: number | null;
  readonly column: number | null;
  /** Such as `rules[2].when`. Empty for the file as a whole. */
  readonly key: string;
  readonly problem: string;

  constructor(
    file: string,
    at: Position | null,
    path: readonly PropertyKey[],
    problem: string,
    options?: ErrorOptions,
  ) {
    const key = path
      .map((part, index) => (typeof part === 'number' ? `[${part}]` : `${index ? '.' : ''}${String(part)}`))
      .join('');
    super([at ? `${file}:${at.line}` : file, key, problem].filter(Boolean).join(': '), options);
    this.file = file;
    this.line = at?.line ?? null;
    this.column = at?.col ?? null;
    this.key = key;
    this.problem = problem;
  }
}
