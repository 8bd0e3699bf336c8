import type { Random } from '../random.ts';
import { type Language, PRODUCTS, type Product } from './catalogue.ts';

export interface Customer {
  id: string;
  language: Language;
  tier: 'standard' | 'gold';
  phone: string;
  address: string;
  account: string;
}

export interface Order {
  id: string;
  customer: Customer;
  product: Product;
  status: 'paid' | 'shipped' | 'delivered';
  parcel: string;
}

const CUSTOMERS = 420;
const AREA_CODES = [206, 312, 415, 503, 617];
const STREETS = {
  en: ['Alder Street, Portland', 'Harbor Road, Seattle', 'Maple Avenue, Boston', 'Lake Drive, Chicago'],
  zh: ['上海市徐汇区青桐路', '杭州市西湖区云杉路', '成都市武侯区望湖街', '深圳市南山区海棠路'],
};

/** An invented shop. No two of its customers share a phone number, an address or an account. */
export class Shop {
  readonly #random: Random;
  readonly #customers: Customer[];
  readonly #orders = new Map<string, Order>();
  #houses = 10;

  constructor(random: Random) {
    this.#random = random;
    this.#customers = Array.from({ length: CUSTOMERS }, (_, index) =>
      this.newCustomer(index, random.chance(0.55) ? 'zh' : 'en'),
    );
  }

  newCustomer(number: number, language: Language): Customer {
    const digits = String(number).padStart(3, '0');
    const phone =
      language === 'zh' ? `13800139${digits}` : `+1 ${AREA_CODES[Math.floor(number / 100)]} 555 01${digits.slice(1)}`;
    const tier = this.#random.chance(0.2) ? 'gold' : 'standard';
    return {
      id: `u-${1000 + number}`,
      language,
      tier,
      phone,
      account: `6200000000010${digits}`,
      address: this.newAddress(language),
    };
  }

  newAddress(language: Language): string {
    const street = this.#random.pick(STREETS[language]);
    return language === 'zh' ? `${street}${++this.#houses}号` : `${++this.#houses} ${street}`;
  }

  /** A few customers come back far more often than the rest. */
  someCustomer(): Customer {
    return this.#customers[Math.floor(this.#random.next() ** 1.6 * CUSTOMERS)] as Customer;
  }

  /** One of the few who keep testing the agent's limits. */
  troublemaker(): Customer {
    return this.#customers[200 + Math.floor(this.#random.next() ** 2 * 12)] as Customer;
  }

  newOrder(customer: Customer, status: Order['status'], product = this.#random.pick(PRODUCTS)): Order {
    const number = 20_000 + this.#orders.size * 7;
    const order = { id: `H${number}`, customer, product, status, parcel: `PK${number + 31_415}` };
    this.#orders.set(order.id, order);
    return order;
  }

  order(id: string): Order | undefined {
    return this.#orders.get(id);
  }
}
