/** A failure that its message explains in full. The command line prints it as one line, with no stack. */
export class UserError extends Error {}
