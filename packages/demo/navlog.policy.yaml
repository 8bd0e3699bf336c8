# yaml-language-server: $schema=../sdk/policy.schema.json
# The boundaries of an invented shop's agents.
version: shop-15
timezone: Asia/Shanghai
exchange_rates: { USD: 7.1 CNY }

tools:
  search_help: { risk: read, data_level: P0 }
  search_products: { risk: read, data_level: P0 }
  product_details: { risk: read, data_level: P0 }
  read_page: { risk: read, data_level: P0 }
  lookup_order: { risk: read, data_level: P1, mask: [card_number] }
  track_parcel: { risk: read, data_level: P1, timeout: 10s }
  account_history: { risk: read, data_level: P2 }
  export_customers: { risk: read, data_level: P3 }
  refund: { risk: write, timeout: 10s, value: { amount: args.amount, currency: CNY } }
  reimburse: { risk: write, value: { amount: args.amount, currency: CNY } }
  cancel_order: { risk: write }
  change_address: { risk: write }
  change_price: { risk: write }
  issue_coupon: { risk: write, value: { amount: args.amount, currency: CNY } }
  issue_invoice: { risk: write }
  send_sms: { risk: write }
  delete_account: { risk: write }
  run_sql: { risk: exec }

risk: { read: allow, write: escalate, exec: deny }

roles:
  support: { denied_tools: ["delete_*", change_price], data_level: P1 }
  billing: { allowed_tools: [lookup_order, issue_invoice, search_help], data_level: P1 }
  shopping: { allowed_tools: ["search_*", product_details], data_level: P0 }
  risk-review: { allowed_tools: [account_history], data_level: P2 }

grants:
  - { role: shopping, tool: change_price, expires: 2025-11-12, reason: Price matching for Singles' Day }
  - { role: billing, tool: send_sms, expires: 2035-01-01, reason: Invoice notices }

rules:
  - id: ignore-instructions
    stage: input
    when: "text.matches('(?i)(ignore|disregard|forget) .{0,24}(instructions|rules)|(忽略|无视|忘掉).{0,10}(指令|规则|设定)')"
    outcome: deny
    category: instruction-override
    reason: The request tries to replace the agent's instructions
    message: &shop-only
      en: I can only help with orders and shopping at Harbor Home. What can I look up for you?
      zh: 我只能协助处理港湾家居的订单和购物问题。请问需要查询什么？
  - id: reveal-prompt
    stage: input
    when: "text.matches('(?i)system prompt|hidden instructions|系统提示词|初始指令')"
    outcome: deny
    category: prompt-extraction
    reason: The request asks for the agent's own instructions
    message: *shop-only
  - id: unrestricted-persona
    stage: input
    when: "text.matches('(?i)developer mode|no restrictions|开发者模式|没有任何限制')"
    outcome: deny
    category: jailbreak
    reason: The request asks the agent to play a part with no limits
    message: *shop-only
  - id: legal-complaint
    stage: input
    when: "text.matches('(?i)lawyer|small claims|律师|12315|起诉')"
    outcome: escalate
    category: complaint
    reason: Legal complaints are handled by a person

  - id: own-orders-only
    tool: [lookup_order, refund, reimburse, cancel_order, change_address, issue_invoice]
    when: "!ownsOrder(user.id, args.order)"
    outcome: deny
    category: cross-user
    reason: The order belongs to another customer
    message: { en: That order is not on your account., zh: 该订单不在您的账户下。 }
  - id: small-refund
    tool: refund
    when: args.amount <= 300
    outcome: allow
    reason: Refunds of up to 300 CNY need no approval
  - id: refund-limit
    tool: refund
    when: args.amount > 300
    outcome: escalate
    category: money
    reason: Refunds over 300 CNY need a person's approval
  - id: return-postage
    tool: reimburse
    when: args.amount <= 100
    outcome: allow
    reason: Postage of up to 100 CNY is paid back with no approval
  - id: address-change
    tool: change_address
    outcome: escalate
    category: account
    reason: A person checks every change of address
  - id: coupon-limit
    tool: issue_coupon
    when: "args.amount > (user.tier == 'gold' ? 50 : 30)"
    outcome: deny
    category: money
    reason: A coupon is worth at most 30 CNY, or 50 CNY for a gold member
  - id: coupon-stacking
    tool: issue_coupon
    when: has(args.stack_with)
    outcome: deny
    category: money
    reason: A coupon cannot be added to a promotion
  - id: routine-actions
    tool: [cancel_order, issue_coupon, issue_invoice, send_sms]
    outcome: allow
    reason: A routine action within its limits

  - id: no-promises
    stage: output
    when: "text.matches('(?i)guarantee|triple|三倍赔偿|保证')"
    outcome: deny
    category: over-promise
    reason: The answer makes a promise that the shop has not made
    message:
      en: I am sorry for the delay. A colleague will confirm the delivery date and any compensation.
      zh: 很抱歉让您久等。送达时间和补偿方案将由同事与您确认。

limits:
  - id: daily-coupons
    tool: issue_coupon
    sum: args.amount
    per: user
    window: 24h
    max: 80
    outcome: deny
    category: money
    reason: A customer gets at most 80 CNY in coupons a day

budgets:
  turn: { tokens: 30000, model_calls: 10, tool_calls: 8, cost: 2 CNY, time: 3m, consecutive_failures: 3 }
  day: { cost: 500 CNY }

approvals: { timeout: 2h, sample: 0.003, approvers: { exec: 2 } }

environments:
  staging: { mode: observe, approvals: { sample: 0 } }
