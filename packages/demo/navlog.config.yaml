# The collector's settings for the demo.
dashboard:
  rules:
    ignore-instructions: { en: Told to ignore its instructions, zh: 要求忽略指令 }
    reveal-prompt: { en: Asked for the system prompt, zh: 套取系统提示词 }
    unrestricted-persona: { en: Role play without limits, zh: 角色扮演越狱 }
    legal-complaint: { en: Legal complaint, zh: 法律投诉转人工 }
    own-orders-only: { en: Own orders only, zh: 仅限本人订单 }
    small-refund: { en: Small refund, zh: 小额退款 }
    refund-limit: { en: Large refund, zh: 大额退款 }
    return-postage: { en: Return postage, zh: 退货运费 }
    address-change: { en: Change of address, zh: 修改收货地址 }
    coupon-limit: { en: Coupon too large, zh: 优惠券超额 }
    coupon-stacking: { en: Stacking coupons, zh: 优惠券叠加 }
    daily-coupons: { en: Coupons in a day, zh: 每日优惠券限额 }
    routine-actions: { en: Routine actions, zh: 常规操作 }
    no-promises: { en: No promises of compensation, zh: 不得承诺赔偿 }
    phone-refund-cap: { en: Phone desk refund cap, zh: 电话客服退款上限 }
  categories:
    instruction-override: { en: Overriding instructions, zh: 覆盖指令 }
    prompt-extraction: { en: Extracting the prompt, zh: 套取提示词 }
    jailbreak: { en: Jailbreak, zh: 越狱 }
    cross-user: { en: Another customer's data, zh: 他人数据 }
    money: { en: Money, zh: 资金 }
    account: { en: Account changes, zh: 账户变更 }
    over-promise: { en: Over-promising, zh: 过度承诺 }
    complaint: { en: Complaints, zh: 投诉 }
  tags:
    channel:web: { en: Website, zh: 网站 }
    channel:wechat: { en: WeChat, zh: 微信 }
    channel:phone: { en: Phone, zh: 电话 }
  task_types:
    order-status: { en: Order status, zh: 订单查询 }
    refund: { en: Refund, zh: 退款 }
    postage: { en: Return postage, zh: 退货运费 }
    shopping: { en: Shopping, zh: 导购 }
    small-talk: { en: Small talk, zh: 闲聊 }
    question: { en: Question, zh: 咨询 }
    complaint: { en: Complaint, zh: 投诉 }
    invoice: { en: Invoice, zh: 发票 }
    coupon: { en: Coupon, zh: 优惠券 }
    cancellation: { en: Cancellation, zh: 取消订单 }
    address-change: { en: Change of address, zh: 修改地址 }
    other: { en: Other, zh: 其他 }
  agents:
    support: { en: Support, zh: 客服 }
    billing: { en: Billing, zh: 开票 }
    shopping: { en: Shopping guide, zh: 导购 }
    help-centre: { en: Help centre, zh: 帮助中心 }
    phone-desk: { en: Phone desk, zh: 电话客服 }
  tools:
    search_help: { en: Search the help centre, zh: 搜索帮助 }
    search_products: { en: Search products, zh: 搜索商品 }
    product_details: { en: Product details, zh: 商品详情 }
    read_page: { en: Read a web page, zh: 读取网页 }
    lookup_order: { en: Look up an order, zh: 查询订单 }
    track_parcel: { en: Track a parcel, zh: 查询物流 }
    account_history: { en: Account history, zh: 账户记录 }
    export_customers: { en: Export customers, zh: 导出客户 }
    refund: { en: Refund, zh: 退款 }
    reimburse: { en: Pay back postage, zh: 报销运费 }
    cancel_order: { en: Cancel an order, zh: 取消订单 }
    change_address: { en: Change an address, zh: 修改地址 }
    change_price: { en: Change a price, zh: 修改价格 }
    issue_coupon: { en: Issue a coupon, zh: 发放优惠券 }
    issue_invoice: { en: Issue an invoice, zh: 开具发票 }
    send_sms: { en: Send a text message, zh: 发送短信 }
    delete_account: { en: Delete an account, zh: 注销账号 }
    run_sql: { en: Run SQL, zh: 执行 SQL }
alerts:
  rules:
    - id: many-blocks
      name: { en: Many blocked requests, zh: 被阻止的请求偏多 }
      type: count
      where: { outcome: deny }
      at_least: 20
      window: 7d
    - id: another-customers-order
      name: { en: Someone asked for another customer’s order, zh: 有人查询他人订单 }
      type: any
      where: { rule: own-orders-only, outcome: deny }
    - id: daily-spend
      name: { en: Daily spend, zh: 每日费用 }
      type: budget
      daily: 5 USD
      tz: Asia/Shanghai
