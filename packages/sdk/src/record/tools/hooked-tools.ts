import type { ToolDefinition } from '../../messages/model-exchange.ts';
import { processWide } from '../../support/process-wide.ts';

const MAX_HOOKED_TOOLS = 100_000;

/** The tools that are checked as they run, wherever they are called from, and when each last was. */
const { hookedTools } = processWide({ hookedTools: new Map<string, number>() });

/** Leaves a tool's calls to the hook on the tool. Past the limit the wire judges them first, which is safe. */
export function noteHookedTool(name: string): void {
  if (hookedTools.size < MAX_HOOKED_TOOLS && !hookedTools.has(name)) hookedTools.set(name, 0);
}

export function isHookedTool(name: string): boolean {
  return hookedTools.has(name);
}

export function noteHookCheck(name: string, now: () => number): void {
  if (hookedTools.has(name)) hookedTools.set(name, now());
}

/** 0 for a tool that no hook has checked. */
export function lastHookCheckMs(name: string): number {
  return hookedTools.get(name) ?? 0;
}

/** A server's tool is known by its description too, so that its name alone cannot take a local tool from the wire. */
export function listingOf({ name, description }: Pick<ToolDefinition, 'name' | 'description'>): string {
  return `${name}\n${description ?? ''}`;
}
