export interface Leaf {
  /** Such as `payment_id` or `flights[0].flight_number`. Empty when the whole is one value. */
  path: string;
  value: unknown;
}

function childrenOf({ path, value }: Leaf): Leaf[] | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (Array.isArray(value)) return value.map((item, index) => ({ path: `${path}[${index}]`, value: item }));
  return Object.entries(value).map(([key, item]) => ({ path: path ? `${path}.${key}` : key, value: item }));
}

/** The single values in JSON data, in the order in which they are written. */
export function* leavesOf(value: unknown): Generator<Leaf> {
  const waiting: Leaf[] = [{ path: '', value }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const children = childrenOf(next);
    if (!children) yield next;
    else for (const child of children.reverse()) waiting.push(child);
  }
}
