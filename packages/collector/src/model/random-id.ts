const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const LONG_RUN = /[\da-z]{16,}/gi;
const CHANGE_OF_KIND = /\d(?=[a-zA-Z])|[a-zA-Z](?=\d)|[a-z](?=[A-Z][a-z]?[A-Z])/g;

/** Whether an id has a part that looks drawn at random, as a counter, a date or a few words do not. */
export const isRandomId = (id: string): boolean =>
  UUID.test(id) || (id.match(LONG_RUN) ?? []).some((run) => (run.match(CHANGE_OF_KIND) ?? []).length >= 3);
