import type { SlotDeclarations } from '../shell/declarations.ts';

export default {
  shellAction: { load: () => import('./pauses/pause-switch.tsx').then((module) => module.PauseSwitch) },
  shellBanner: {
    permission: 'dashboard',
    load: () => import('./pauses/pause-banner.tsx').then((module) => module.PauseBanner),
  },
  stepDetail: { permission: 'view', load: () => import('./cases/save-case.tsx').then((module) => module.SaveCase) },
} satisfies SlotDeclarations;
