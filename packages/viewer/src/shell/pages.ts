import { isLimited } from '../ui/reach.ts';
import { pageUrl } from '../ui/urls.ts';
import type { PageDeclaration } from './declarations.ts';
import { can } from './me.ts';

export const pages: PageDeclaration[] = Object.values(
  import.meta.glob<PageDeclaration | PageDeclaration[]>('../*/page.ts', { eager: true, import: 'default' }),
).flat();

export type NavEntry = NonNullable<PageDeclaration['nav']> & { href: string };

const isOffered = ({ permission, coversEveryTeam }: PageDeclaration): boolean =>
  can(permission) && !(coversEveryTeam && isLimited(permission));

/** The pages that this user may open, in order. */
export function navEntries(): NavEntry[] {
  return pages
    .filter(isOffered)
    .flatMap(({ nav, routes: [first] }) => (nav && first ? [{ ...nav, href: pageUrl(first.path) }] : []))
    .sort((a, b) => a.order - b.order);
}
