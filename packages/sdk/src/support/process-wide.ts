// A preloaded copy of the SDK and one bundled into the application must act as one: a library is hooked only once, by
// whichever comes first. The copies may differ in version, so the key and the names under it never change.
const KEY = Symbol.for('navlog.state.2');
const host = globalThis as { [KEY]?: object };

/** State that every copy of the SDK in the process shares. A field that another copy has made keeps its value. */
export function processWide<Fields extends object>(initial: Fields): Fields {
  host[KEY] ??= {};
  return Object.assign(host[KEY], { ...initial, ...host[KEY] });
}
