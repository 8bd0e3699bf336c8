/**
 * Stands between the two halves of a term that says that a number touches its neighbour, as in A1 or SO-2026-1001. Without
 * such terms an id would match its parts wherever they stood.
 */
export const JOINT = '‿';

/** What 0.1.0 indexed has no joints, so it is asked for the other terms alone. */
export const withoutJoints = (terms: string[]): string[] => terms.filter((term) => !term.includes(JOINT));
