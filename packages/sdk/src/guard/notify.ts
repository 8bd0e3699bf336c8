import { kindOf, warnOnce } from '../warn.ts';

/** Calls a listener of the application's, whose failure must change no verdict. */
export async function notify<Event>(
  name: string,
  listener: ((event: Event) => unknown) | undefined,
  event: Event,
): Promise<void> {
  try {
    await listener?.(event);
  } catch (error) {
    warnOnce(name, `${name} failed (${kindOf(error)}).`);
  }
}
