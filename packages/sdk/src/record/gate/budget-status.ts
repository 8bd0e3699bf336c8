/** Use against one limit. */
export interface BudgetUse {
  scope: 'turn' | 'session' | 'day';
  /** The limit's key in the policy file. `time` is in milliseconds. */
  name: string;
  used: number;
  limit: number;
  remaining: number;
  currency?: string;
}

/** Where a turn stood when a budget stopped it. */
export interface WindDown {
  /** Such as `budget-turn-tokens`. */
  rule: string;
  reason: string;
  /** The titles of the plan's items whose tools succeeded or, with no plan, the names of those tools. */
  done: string[];
  left: string[];
}

export interface BudgetStatus {
  limits: BudgetUse[];
  /** A sentence for the model, once four fifths of any limit are used. */
  warning: string | undefined;
  stopped: WindDown | undefined;
}
