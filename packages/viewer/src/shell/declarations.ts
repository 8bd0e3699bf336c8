import type { LucideIcon } from 'lucide-preact';
import type { ComponentType } from 'preact';
import type { Permission, Step, Turn } from '../ui/api-types.ts';

/** For example `() => import('./inbox.tsx').then((module) => module.Inbox)`. */
export type LoadComponent<Props> = () => Promise<ComponentType<Props>>;

export interface PageProps {
  /** The route's `:names`, decoded. */
  params: Record<string, string>;
}

/** The default export of a folder's `page.ts`, alone or in an array. */
export interface PageDeclaration {
  permission: Permission;
  /** Not offered to those who have the permission only for some agents or environments. */
  coversEveryTeam?: true;
  /** Paths have no leading slash: `incidents`, `incidents/:id`. */
  routes: { path: string; load: LoadComponent<PageProps> }[];
  /** Leads to the first route. Lower orders come first. */
  nav?: { icon: LucideIcon; label: () => string; order: number; badge?: LoadComponent<object> };
}

export interface SlotProps {
  /** First among the header's buttons. */
  shellAction: object;
  /** Beside the language and theme switches. */
  shellHeader: object;
  /** Across the top of every page. */
  shellBanner: object;
  /** Replaces a page that needs a sign-in. */
  signIn: object;
  /** Over the page, when a write needs a sign-in. */
  signInDialog: { onDone: (didSignIn: boolean) => void };
  /** Buttons at the end of the replay's header. `current` is the step at the playhead. */
  replayHeader: { sessionId: string; turns: Turn[]; current: { turn: Turn; step: Step } | undefined };
  /** A wrapping row of small buttons under a step's heading. It is mounted anew for each step. */
  stepDetail: { sessionId: string; turn: Turn; step: Step };
}

/** The default export of a folder's `slots.ts`. */
export type SlotDeclarations = {
  [Name in keyof SlotProps]?: { load: LoadComponent<SlotProps[Name]>; permission?: Permission };
};
