import { DECISION, readCurrency, readStake, type Stake } from '@navlog/sdk/conventions';
import { WITHHELD } from '../../../model/marker.ts';
import type { Attributes, AttributeValue } from '../../../model/records.ts';

/** Undefined when the span says nothing of money, and null when what it says cannot be read. */
export function stakeIn(a: Attributes): Stake | null | undefined {
  const amount = a[DECISION.valueAmount];
  const currency = a[DECISION.valueCurrency];
  return amount === undefined && currency === undefined ? undefined : readStake(amount, currency);
}

/** It is kept at every level, so nothing is stored under its name that does not read as an amount. */
export const amountToStore = (a: Attributes): AttributeValue => stakeIn(a)?.amount ?? WITHHELD;

/** A stake is a figure, as a cost is, and outlasts the arguments that it came from. */
export const currencyWithoutContent = (a: Attributes, key: string): AttributeValue | undefined =>
  key === DECISION.valueCurrency ? (readCurrency(a[key]) ?? WITHHELD) : undefined;
