import { type Risk, tool } from '@navlog/sdk';
import type { Random } from '../random.ts';
import { ARTICLES, PRODUCTS } from '../shop/catalogue.ts';
import type { Shop } from '../shop/shop.ts';
import type { Timeline } from '../timeline.ts';

export type Arguments = Record<string, unknown>;

/** The part of the world that tools touch. */
interface Workplace {
  random: Random;
  shop: Shop;
  timeline: Timeline;
  nextResult: Error | object | undefined;
}

interface Definition {
  risk: Risk;
  typicalMs: number;
  /** In CNY. */
  price?: number;
  run(args: Arguments, world: Workplace): object;
}

const reference = (prefix: string, { random }: Workplace): string => `${prefix}${random.between(10_000, 99_999)}`;
const writes = (run: Definition['run'], price?: number): Definition => ({ risk: 'write', typicalMs: 450, price, run });

const DEFINITIONS = {
  search_help: {
    risk: 'read',
    typicalMs: 120,
    price: 0.01,
    run: ({ query, language }) => ({
      articles: ARTICLES.filter(({ topic }) => topic === query).map(({ topic, en, zh }) => ({
        topic,
        text: (language === 'zh' ? zh : en)[1],
      })),
    }),
  },
  search_products: {
    risk: 'read',
    typicalMs: 180,
    run: ({ query }) => ({ products: PRODUCTS.filter(({ en, zh }) => en === query || zh === query) }),
  },
  product_details: {
    risk: 'read',
    typicalMs: 90,
    run: ({ sku }, { random }) => ({ ...PRODUCTS.find((item) => item.sku === sku), in_stock: random.between(3, 240) }),
  },
  lookup_order: {
    risk: 'read',
    typicalMs: 140,
    run(args, { shop }) {
      const order = shop.order(String(args.order));
      if (!order) throw new Error(`No order is numbered ${args.order}`);
      const { id, customer, product, status, parcel } = order;
      return {
        order: id,
        status,
        item: product[customer.language],
        paid: { amount: product.price, currency: 'CNY', card_number: '4242 4242 4242 4242' },
        parcel,
        recipient: { phone: customer.phone, address: customer.address },
      };
    },
  },
  track_parcel: {
    risk: 'read',
    typicalMs: 700,
    price: 0.01,
    run: ({ parcel }) => ({ parcel, status: 'in_transit', last_scan: 'local depot', days_to_go: 1 }),
  },
  read_page: { risk: 'read', typicalMs: 900, run: ({ url }) => ({ url, text: 'This page was not found.' }) },
  account_history: {
    risk: 'read',
    typicalMs: 320,
    price: 0.02,
    run: (_, { random }) => ({ orders: random.between(3, 40), refunds_in_90_days: random.between(0, 1), disputes: 0 }),
  },
  export_customers: { risk: 'read', typicalMs: 2000, run: () => ({ rows: 0, note: 'Staging holds no customers' }) },
  refund: writes(({ amount }, world) => ({ refund: reference('RF', world), amount, status: 'sent' }), 0.02),
  reimburse: writes(({ amount }, world) => ({ payment: reference('PY', world), amount, status: 'sent' }), 0.02),
  cancel_order: writes(({ order }) => ({ order, status: 'cancelled' })),
  change_address: writes(({ order }) => ({ order, status: 'updated' }), 0.01),
  change_price: writes(({ sku, price }) => ({ sku, price })),
  issue_coupon: writes(({ amount }, world) => ({ coupon: reference('CP', world), amount, valid_days: 30 })),
  issue_invoice: writes((_, world) => ({ invoice: reference('IV', world), status: 'issued' }), 0.05),
  send_sms: writes(() => ({ status: 'queued' }), 0.04),
  delete_account: writes(() => ({ status: 'deleted' })),
  run_sql: { risk: 'exec', typicalMs: 900, run: () => ({ rows_changed: 0 }) },
} satisfies Record<string, Definition>;

export type ToolName = keyof typeof DEFINITIONS;
export type Tools = Record<ToolName, (args: Arguments) => Promise<object>>;

export function createTools(world: Workplace): Tools {
  const entries = Object.entries<Definition>(DEFINITIONS).map(([name, { risk, typicalMs, price, run }]) => {
    const perform = async (args: Arguments): Promise<object> => {
      const fixed = world.nextResult;
      world.nextResult = undefined;
      world.timeline.pass(world.random.around(fixed instanceof Error ? 4000 : typicalMs));
      if (fixed instanceof Error) throw fixed;
      return fixed ?? run(args, world);
    };
    return [name, tool(name, perform, { risk, cost: price ? { amount: price, currency: 'CNY' } : undefined })];
  });
  return Object.fromEntries(entries);
}
