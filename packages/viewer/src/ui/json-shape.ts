import { likenessOf } from '@navlog/collector/spell-out';
import { isBranch, type JsonBranch } from './parse-json.ts';

/** The keys of an object that look like another of its keys. */
export function twinKeysOf(branch: JsonBranch): Set<string> {
  if (Array.isArray(branch)) return new Set();
  const counts = new Map<string, number>();
  for (const likeness of Object.keys(branch).map(likenessOf)) counts.set(likeness, (counts.get(likeness) ?? 0) + 1);
  return new Set(Object.keys(branch).filter((key) => counts.get(likenessOf(key)) !== 1));
}

/** How many levels a tree has, and whether any object in it has keys that look alike. */
export function shapeOf(tree: JsonBranch): { depth: number; hasTwinKeys: boolean } {
  const shape = { depth: 0, hasTwinKeys: false };
  for (let level = [tree]; level.length > 0; level = level.flatMap((each) => Object.values(each).filter(isBranch))) {
    shape.depth++;
    shape.hasTwinKeys ||= level.some((branch) => twinKeysOf(branch).size > 0);
  }
  return shape;
}
