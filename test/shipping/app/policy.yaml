version: "1"
tools:
  refund: { risk: write }
rules:
  - { id: small-refund, tool: refund, when: "args.amount <= 500", outcome: allow }
  - {
      id: refund-limit,
      tool: refund,
      when: "args.amount > 500",
      outcome: deny,
      message: Refunds over 500 need a manager.,
    }
