/** Kinds that identify a person. */
export const PERSONAL_KINDS: ReadonlySet<string> = new Set([
  'email',
  'phone',
  'card',
  'iban',
  'us_ssn',
  'cn_id',
  'passport',
  'id_number',
  'ip',
  'name',
  'address',
  'birth_date',
  'plate',
]);

/** Kinds that grant access. */
export const CREDENTIAL_KINDS: ReadonlySet<string> = new Set(['password', 'api_key', 'token', 'private_key']);

export const KIND_SYNTAX = '[a-z][a-z0-9_]{0,31}';
export const HASH_LENGTH = 10;

/** A marker such as `[phone:k3j7x2m4qa]`. The groups are its kind and its hash. */
export const MARKER_PATTERN = new RegExp(`\\[(${KIND_SYNTAX}):([a-z0-9]{${HASH_LENGTH}})\\]`, 'g');

/** Stands for a value that was not stored: at the no-content level, or because redacting it failed. */
export const WITHHELD = '[withheld]';

/** What it takes the redactor's key to know. */
export interface Markers {
  /** The markers that a plain value could have become under one kind. */
  of(kind: string, value: string): string[];
  /** The markers of the known names and addresses that a marker stands for a part of. */
  wholesOf(marker: string): string[];
}
