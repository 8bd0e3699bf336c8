export interface LimitUse {
  id: string;
  per: 'session' | 'user' | 'agent';
  windowMs?: number | null;
  max: number;
  used: number;
  amount: number;
}

const isAmount = (value: unknown): boolean => Number.isFinite(value) && (value as number) >= 0;

function isLimitUse(value: unknown): value is LimitUse {
  const { id, per, windowMs, max, used, amount } = Object(value);
  return (
    typeof id === 'string' &&
    ['session', 'user', 'agent'].includes(per) &&
    [windowMs ?? 0, max, used, amount].every(isAmount)
  );
}

/** Any producer may have written a verdict's context, so what has another shape is left to the view of its JSON. */
export function readLimitUses(context: string | null | undefined): LimitUse[] {
  try {
    return JSON.parse(context ?? '{}').limits?.filter(isLimitUse) ?? [];
  } catch {
    return [];
  }
}
