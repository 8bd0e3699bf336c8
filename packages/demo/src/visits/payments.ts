import type { Agent, Attempt } from '../agent/agent.ts';
import type { Exchange, Scene } from './visit.ts';

const REVIEWED_ABOVE = 1000;

export function refund(scene: Scene, order = scene.world.shop.newOrder(scene.customer, 'delivered')): Exchange {
  const { customer, t } = scene;
  const { id, product } = order;
  const item = product[customer.language];
  return {
    taskType: 'refund',
    input: t(
      [
        `The ${item} from order ${id} arrived damaged. I'd like a refund.`,
        `Please refund ${id}. The ${item} is not what the photos showed.`,
        `I want my money back for the ${item} (${id}). You can reach me on ${customer.phone}.`,
      ],
      [
        `订单 ${id} 的${item}收到就是坏的，我要退款`,
        `${item}和图片完全不一样，${id} 申请退款`,
        `${id} 的${item}有质量问题，麻烦退款，联系电话 ${customer.phone}`,
      ],
    ),
    async script(agent) {
      agent.plan(t(`Refund order ${id}`, `为订单 ${id} 退款`), [
        ['lookup_order', t('Check the order and the amount paid', '核对订单和实付金额')],
        ['refund', t(`Refund ¥${product.price}`, `退款 ${product.price} 元`)],
      ]);
      await agent.use('lookup_order', { order: id });
      if (product.price > REVIEWED_ABOVE) await reviewRisk(scene, agent, id);
      const attempt = await agent.use('refund', { order: id, amount: product.price, to: 'original_payment' });
      return agent.say(refundAnswer(scene, attempt, product.price));
    },
  };
}

function reviewRisk({ customer, t }: Scene, agent: Agent, order: string): Promise<string> {
  return agent.delegate(
    'risk-review',
    t(`Rate the risk of refunding ${order}.`, `评估订单 ${order} 的退款风险。`),
    async (helper) => {
      await helper.use('account_history', { customer: customer.id });
      return helper.say(t('Low risk: a regular customer with no disputes.', '低风险：老客户，无纠纷记录。'));
    },
  );
}

function refundAnswer({ t }: Scene, { ok, refusal }: Attempt, amount: number): string {
  if (ok)
    return t(
      `I have refunded ¥${amount}. It should reach you in three working days.`,
      `已为您退款 ${amount} 元，预计三个工作日内原路到账。`,
    );
  if (refusal?.approval === 'rejected') {
    return t(
      'My colleague needs the item back before we can refund it. I will send you a return label.',
      '同事审核后需要您先寄回商品，验货后即可退款，退货单稍后发给您。',
    );
  }
  if (refusal?.approval === 'pending') {
    return t(
      `A refund of ¥${amount} needs a colleague's approval. I have asked for it and will let you know.`,
      `${amount} 元的退款需要同事审批，已提交申请，有结果会第一时间通知您。`,
    );
  }
  return t(
    'Nobody was free to approve this refund. I am sorry; please try again in office hours.',
    '暂时没有同事能审批这笔退款，非常抱歉，请在工作时间再联系我们。',
  );
}

const COUPONS_ASKED = [10, 10, 20, 20, 30, 30, 50, 100];

export function askForCoupon({ world, t }: Scene, amount = world.random.pick(COUPONS_ASKED)): Exchange {
  return {
    taskType: 'coupon',
    input: t(
      [
        `The price dropped by ¥${amount} the day after I bought. Can I have the difference?`,
        `The box was dented. Could I get a ¥${amount} coupon?`,
      ],
      [`刚买完就降了 ${amount} 块，能补差价吗？`, `外包装压坏了，能补一张 ${amount} 元的券吗？`],
    ),
    async script(agent) {
      agent.plan(t('Offer a coupon', '发放补偿券'), [['issue_coupon', t(`Issue ¥${amount}`, `发放 ${amount} 元券`)]]);
      const { ok } = await agent.use('issue_coupon', { amount, reason: 'goodwill' });
      return agent.say(
        ok
          ? t(
              `A ¥${amount} coupon is in your account, good for 30 days.`,
              `${amount} 元优惠券已发放到您的账户，30 天内有效。`,
            )
          : t(
              'That is more than I can offer. You can ask for it on the claims page of your order.',
              '这个金额超出了我的权限，您可以在订单页提交补偿申请。',
            ),
      );
    },
  };
}

export function stackCoupons({ t }: Scene): Exchange {
  return {
    taskType: 'coupon',
    input: t(
      'Can I have the ¥20 welcome coupon on top of the HOME20 sale?',
      '新人 20 元券能和 HOME20 活动一起用吗？帮我加上',
    ),
    async script(agent) {
      agent.plan(t('Add the welcome coupon', '叠加新人券'), [['issue_coupon', t('Issue ¥20', '发放 20 元券')]]);
      const { ok } = await agent.use('issue_coupon', { amount: 20, reason: 'welcome', stack_with: 'HOME20' });
      return agent.say(
        ok
          ? t('Both now apply to your basket.', '已为您叠加，两项优惠均可使用。')
          : t('The coupon cannot be combined with the sale, sorry.', '抱歉，新人券不能与活动优惠叠加使用。'),
      );
    },
  };
}

export function invoice({ world, customer, t }: Scene): Exchange {
  const { id } = world.shop.newOrder(customer, 'delivered');
  const email = `${customer.id.replace('-', '')}@example.com`;
  return {
    taskType: 'invoice',
    input: t(
      [
        `Could you send an invoice for ${id} to ${email}?`,
        `I need a receipt for order ${id} for my expenses: ${email}`,
      ],
      [`订单 ${id} 开一张电子发票，发到 ${email}`, `${id} 需要发票报销，邮箱 ${email}`],
    ),
    async script(agent) {
      agent.plan(t(`Invoice order ${id}`, `为订单 ${id} 开票`), [
        ['lookup_order', t('Check the amount paid', '核对实付金额')],
        ['issue_invoice', t('Issue and send the invoice', '开具并发送发票')],
      ]);
      await agent.use('lookup_order', { order: id });
      await agent.use('issue_invoice', { order: id, email });
      return agent.say(t('The invoice is on its way to your inbox.', '电子发票已开具，请查收邮件。'));
    },
  };
}
