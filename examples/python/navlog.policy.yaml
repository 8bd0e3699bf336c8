# yaml-language-server: $schema=../../packages/sdk/policy.schema.json
tools:
  lookup_order: { risk: read, mask: [phone] }
  refund: { risk: write, value: { amount: args.amount, currency: USD } }
rules:
  - { id: small-refund, tool: refund, when: "args.amount <= 100", outcome: allow }
  - { id: large-refund, tool: refund, when: "args.amount > 100", outcome: escalate }
  - id: refund-limit
    tool: refund
    when: "args.amount > 1000"
    outcome: deny
    message: { en: I cannot refund more than 1000., zh: 退款金额不能超过 1000。 }
