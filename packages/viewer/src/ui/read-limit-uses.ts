/** Redaction leaves a marker in place of a figure that looks like a phone or card number. */
export type Figure = number | string;

export interface LimitUse {
  id: string;
  per: 'session' | 'user' | 'agent';
  windowMs?: Figure | null;
  max: Figure;
  used: Figure;
  amount: Figure;
}

const isFigure = (value: unknown): boolean =>
  typeof value === 'string' || (Number.isFinite(value) && (value as number) >= 0);

function isLimitUse(value: unknown): value is LimitUse {
  const { id, per, windowMs, max, used, amount } = Object(value);
  return (
    typeof id === 'string' &&
    ['session', 'user', 'agent'].includes(per) &&
    [windowMs ?? 0, max, used, amount].every(isFigure)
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
