export { BlockedError } from '../record/gate/blocked-error.ts';
export type { BudgetStatus, BudgetUse, WindDown } from '../record/gate/budget-status.ts';
export type { ResumeOptions, Ticket } from '../record/gate/ticket.ts';
export { budget, resume } from './current-guard.ts';
export type { ApprovalAnswer, ApprovalQuestion, GuardOptions, Handover } from './options.ts';
