import type { SlotDeclarations } from '../shell/declarations.ts';

export default {
  signIn: { load: () => import('./sign-in.tsx').then((module) => module.SignIn) },
  signInDialog: { load: () => import('./sign-in.tsx').then((module) => module.SignInDialog) },
  shellHeader: { load: () => import('./account.tsx').then((module) => module.Account) },
} satisfies SlotDeclarations;
