import { z } from 'zod';

/** Made by the guard, and not guessable. */
export const requestIdSchema = z.string().regex(/^[\w-]{8,64}$/);
export const instant = z.iso.datetime();
