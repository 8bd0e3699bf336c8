/** It has to fit in a cookie. */
const MAX_CHARS = 2000;

/** The viewer's page that `asked` names, or its start page when `asked` leads anywhere else. */
export function returnAddress(asked: string | undefined, publicUrl: string): string {
  const home = new URL(`${publicUrl}/`).href;
  const { href = home } = URL.parse(asked ?? '', home) ?? {};
  return href.startsWith(home) && !href.startsWith(`${home}api/`) && href.length <= MAX_CHARS ? href : home;
}
