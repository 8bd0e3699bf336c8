import { forAddress, type SealedName } from '../ui/sealed-values.ts';

const SEALED_AS = new Map<string, SealedName>([
  ['q', 'q'],
  ['find', 'q'],
  ['user', 'user'],
  ['tag', 'tag'],
]);

function setSearch(params: [string, string][]): void {
  const url = new URL(location.href);
  url.search = String(new URLSearchParams(params));
  history.replaceState(null, '', url);
}

/**
 * Takes searches, users and tags out of the address that the page was opened with. The result puts them back, in the form
 * that an address may hold.
 */
export function holdPastedValues(): () => Promise<void> {
  const { pathname, search } = location;
  const params = [...new URLSearchParams(search)];
  const others = params.filter(([name]) => !SEALED_AS.has(name));
  if (others.length === params.length) return async () => {};
  setSearch(others);
  return async () => {
    const sealed = await Promise.all(
      params.map(async ([name, value]): Promise<[string, string]> => {
        const sealedAs = SEALED_AS.get(name);
        return [name, sealedAs ? await forAddress(sealedAs, value) : value];
      }),
    );
    if (location.pathname !== pathname) return;
    setSearch(sealed);
    // The router reads the address again.
    dispatchEvent(new PopStateEvent('popstate'));
  };
}
