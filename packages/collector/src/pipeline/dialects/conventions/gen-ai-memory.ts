import type { Attributes } from '../../../model/records.ts';
import type { MemoryReading } from '../dialect.ts';
import { jsonText, parseJson } from '../json.ts';
import { fieldsOf, label } from '../values.ts';

export function genAiMemory(a: Attributes, operation: MemoryReading['operation']): MemoryReading {
  const written = a['gen_ai.memory.records'];
  const records = parseJson(written);
  const only = fieldsOf(Array.isArray(records) && records.length === 1 ? records[0] : null);
  const query = label(a['gen_ai.memory.query.text']);
  return {
    role: 'memory',
    operation,
    key: label(a['gen_ai.memory.record.id'] ?? a['gen_ai.memory.store.id']),
    value: jsonText(only.content ?? written),
    source: null,
    sourceUnknown: true,
    ...(query !== null && { query }),
  };
}
