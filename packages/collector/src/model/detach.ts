/** A copy of a text. A slice that is kept in a cache would keep its whole parent alive. */
export const detach = (text: string): string => ` ${text}`.slice(1);
