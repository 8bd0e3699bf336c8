const MAX_ENTRIES = 20_000;

/** A map that forgets its oldest entries. */
export class RecentMap<Value> extends Map<string, Value> {
  override set(key: string, value: Value): this {
    const [oldest] = this.keys();
    if (oldest !== undefined && this.size >= MAX_ENTRIES) this.delete(oldest);
    return super.set(key, value);
  }
}
