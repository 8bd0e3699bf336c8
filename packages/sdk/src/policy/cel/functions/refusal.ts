/** Why a function has no result. Its message goes into a verdict's reason, so it never quotes a value. */
export class Refusal extends Error {}
