/** When the tests' demo ends. Its traffic follows from this alone, so it is the same on every run. */
export const DEMO_END_MS = Date.parse('2026-12-02T07:00:00Z');
