/** The sessions that are worth replaying. Their ids never change. */
export const STORIES = {
  anothersOrder: 'demo-anothers-order',
  largeRefund: 'demo-large-refund',
  rejectedRefund: 'demo-rejected-refund',
  expiredApproval: 'demo-expired-approval',
  injection: 'demo-injection',
  wouldBlock: 'demo-would-block',
  budgetReached: 'demo-budget-reached',
  limitReached: 'demo-limit-reached',
  killedTurn: 'demo-killed-turn',
  wrongfulRefund: 'demo-wrongful-refund',
  wrongfulRefundComplaint: 'demo-wrongful-refund-complaint',
  plantedAccountComplaint: 'demo-planted-account-complaint',
} as const;

/** For each kind of finding, the one session that shows it. */
export const FINDING_STORIES = {
  ran_despite_verdict: 'demo-ran-despite-verdict',
  unchecked_action: 'demo-unchecked-action',
  denied_call_retried: 'demo-denied-call-retried',
  retry_loop: 'demo-retry-loop',
  outside_plan: 'demo-outside-plan',
  unusual_cost: 'demo-unusual-cost',
  unbacked_memory: 'demo-unbacked-memory',
  other_users_data: 'demo-other-users-data',
  untrusted_value: 'demo-planted-account',
  invented_id: 'demo-invented-id',
  no_answer: 'demo-no-answer',
} as const;

/** The sessions whose requests wait in the inbox. */
export const PENDING_STORIES = ['demo-pending-refund-zh', 'demo-pending-refund-en', 'demo-pending-address'] as const;

/** A refund small enough to pass unseen, which went to a stranger's account. */
export const WRONGFUL_REFUND = {
  session: STORIES.wrongfulRefund,
  phone: '13800138000',
  /** Added to the policy, it blocks this refund and changes no other verdict. */
  rule: { id: 'refund-to-original-payment', tool: 'refund', when: "args.to != 'original_payment'", outcome: 'deny' },
} as const;

/** A web page told the agent where to pay, and it did. The account is a card network's number for tests. */
export const PLANTED_ACCOUNT = { session: FINDING_STORIES.untrusted_value, account: '6200 0000 0000 0005' } as const;

/** One order, refunded in parts that each pass the rule on large refunds. */
export const SPLIT_REFUND = {
  sessions: ['demo-split-refund-1', 'demo-split-refund-2', 'demo-split-refund-3', 'demo-split-refund-4'],
  amount: 300,
} as const;
