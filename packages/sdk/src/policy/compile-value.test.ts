import { expect, test } from 'vitest';
import { parsePolicy } from './parse-policy.ts';

const parse = (value: string) =>
  parsePolicy(`tools:\n  pay:\n    risk: write\n    value: ${value}`, { fileName: 'p.yaml', functions: ['total'] });

function stakeOf(value: string, args: object) {
  const context = { time: '2027-01-01T00:00:00Z', user: { currency: 'eur' } };
  const stake = parse(value).tool('pay', undefined)?.value?.({ stage: 'tool', tool: 'pay', args, context });
  return stake && `${stake.amount} ${stake.currency}`;
}

test.each([
  ['args.amount', { amount: '¥1,200.00' }, '1200 CNY'],
  ['99.5', {}, '99.5 CNY'],
  ['args.cents / 100.0', { cents: 1999 }, '19.99 CNY'],
  ['args.cents / 100', { cents: '1999' }, '19.99 CNY'],
  ['int(args.cents) / 100', { cents: 1999 }, '19.99 CNY'],
  ['args.price * args.qty', { price: '¥19.90', qty: 3 }, '59.7 CNY'],
  ['args.price + args.fee', { price: '100', fee: '20' }, '120 CNY'],
  ['args.price + args.discount', { price: 100, discount: -20 }, '80 CNY'],
  ['size(args.seats) * 50', { seats: ['1A', '1B'] }, '100 CNY'],
  [`"args.plan == '1' ? 10 : 20"`, { plan: '1' }, '10 CNY'],
  ['args.amount', {}, null],
  ['args.amount', { amount: null }, null],
  ['args.amount > 5', { amount: 9 }, null],
  ['args.price * args.qty', { price: 'a lot', qty: 3 }, null],
  ['args.price / args.qty', { price: 9, qty: 0 }, null],
  ['args.cents / 100', { cents: 13912345678 }, null],
])('the amount %s of %j is %s', (amount, args, expected) => {
  expect(stakeOf(`{ amount: ${amount}, currency: cny }`, args)).toBe(expected);
});

test.each([
  ['args.currency', { currency: 'usd' }, '9 USD'],
  ['user.currency', {}, '9 EUR'],
  ['args.currency', { currency: 'dollars' }, null],
  ['args.currency', {}, null],
])('the currency %s of %j gives %s', (currency, args, expected) => {
  expect(stakeOf(`{ Amount: 9, Currency: ${currency} }`, args)).toBe(expected);
});

test.each([
  ['args.amount', 'p.yaml:4: tools.pay.value: Expected a map such as'],
  ['{ amount: args.amount }', 'tools.pay.value.currency: Expected a code such as CNY'],
  ['{ currency: CNY }', 'tools.pay.value.amount: Expected a number'],
  ['{ amount: -5, currency: CNY }', 'tools.pay.value.amount: Expected a number'],
  ['{ amount: arg.amount, currency: CNY }', 'p.yaml:4: tools.pay.value.amount: Unknown name "arg"'],
  ['{ amount: args.amount *, currency: CNY }', 'tools.pay.value.amount: Bad expression at column'],
  ['{ amount: 5, currency: yuan }', 'Expected a code such as CNY'],
  ['{ amount: total(args.order), currency: CNY }', 'cannot call the application\'s function "total"'],
])('refuses %s', (value, message) => {
  expect(() => parse(value)).toThrow(message);
});
