const forgetters: (() => void)[] = [];

/** For a module that keeps recorded or typed text beyond its page. */
export function onForget(forget: () => void): void {
  forgetters.push(forget);
}

/** After an erasure, or when another person takes over the tab, nothing seen before may come back from memory. */
export function forgetSeen(): void {
  for (const forget of forgetters) forget();
}
