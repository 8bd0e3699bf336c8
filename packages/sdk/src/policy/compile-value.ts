import { mayIdentify, readAmount, readCurrency, readStake, type Stake } from '../support/read-stake.ts';
import { compileExpression } from './cel/compile-condition.ts';
import { BINARY, type Binary } from './cel/operators.ts';
import { problemOf } from './cel/parse-condition.ts';
import type { Run } from './cel/run.ts';
import { Fault, isNumeric, type Value, withoutUint } from './cel/value.ts';
import type { Facts } from './facts.ts';
import type { ValueData } from './schema.ts';
import { CALL_VARIABLES, FactScope } from './scope.ts';

/** The money at stake in a call, or null when it cannot be worked out. */
export type Valuer = (facts: Facts) => Stake | null;

const NO_AMOUNT = new Fault('it is no amount');

/** In a sum of money, `"900"` is a number, `+` never joins text, and `/` keeps its fraction. */
function moneyOperators(currency: () => string): typeof BINARY {
  const operand = (value: Value): Value => {
    if (typeof value === 'string') return readAmount(value, currency()) ?? NO_AMOUNT;
    const plain = withoutUint(value);
    if (!isNumeric(plain)) return value;
    // A phone number divided by 100 would pass for an amount.
    return mayIdentify(Number(plain)) ? NO_AMOUNT : Number(plain);
  };
  const overAmounts = ([name, operate]: [string, Binary]): [string, Binary] => [
    name,
    /^_[-+*/]_$/.test(name) ? (left, right) => operate(operand(left), operand(right)) : operate,
  ];
  return new Map([...BINARY].map(overAmounts));
}

export function compileValue(data: ValueData, report: (key: string, problem: string) => void): Valuer {
  function compile(key: keyof ValueData, operators: typeof BINARY): Run {
    try {
      const { run, functions } = compileExpression(String(data[key]), {
        variables: CALL_VARIABLES,
        paths: new Map(),
        operators,
      });
      if (functions.length > 0) report(key, `A value cannot call the application's function "${functions[0]}"`);
      return run;
    } catch (error) {
      const problem = problemOf(error, 'expression');
      const example = key === 'amount' ? 'a number, or an expression such as args.amount' : 'a code such as CNY';
      report(key, `${problem}. Expected ${example}`);
      return () => null;
    }
  }

  // Expressions run synchronously, so one variable serves every run.
  let currency = readCurrency(data.currency);
  const currencyOf = currency === null ? compile('currency', BINARY) : undefined;
  const amountOf = compile(
    'amount',
    moneyOperators(() => currency ?? ''),
  );
  return (facts) => {
    const scope = new FactScope(facts);
    if (currencyOf) currency = readCurrency(currencyOf(scope));
    return currency === null ? null : readStake(withoutUint(amountOf(scope)), currency);
  };
}
