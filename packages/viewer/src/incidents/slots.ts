import type { SlotDeclarations } from '../shell/declarations.ts';

export default {
  shellHeader: {
    permission: 'view',
    load: () => import('./editing/unsaved-edits.tsx').then((module) => module.UnsavedEdits),
  },
  replayHeader: { permission: 'view', load: () => import('./in-replay.tsx').then((module) => module.ReplayActions) },
  stepDetail: { permission: 'view', load: () => import('./in-replay.tsx').then((module) => module.PinStep) },
} satisfies SlotDeclarations;
