import { DECISION, readCurrency, readStake, type Stake } from '@navlog/sdk/conventions';
import { WITHHELD } from '../../../model/marker.ts';
import type { Attributes, AttributeValue } from '../../../model/records.ts';

/** Undefined when the span says nothing of money, and null when what it says cannot be read. */
export function stakeIn(a: Attributes): Stake | null | undefined {
  const amount = a[DECISION.valueAmount];
  const currency = a[DECISION.valueCurrency];
  return amount === undefined && currency === undefined ? undefined : readStake(amount, currency);
}

/** The redactor lets any number through under the name of an amount, so only one that reads as an amount is stored. */
export const amountToStore = (a: Attributes): AttributeValue => stakeIn(a)?.amount ?? WITHHELD;

/** A stake is a figure, as a cost is, and outlasts the arguments that it came from. */
export function stakeWithoutContent(a: Attributes, key: string): AttributeValue | undefined {
  if (key === DECISION.valueAmount) return amountToStore(a);
  return key === DECISION.valueCurrency ? (readCurrency(a[key]) ?? WITHHELD) : undefined;
}
