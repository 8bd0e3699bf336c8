import { threadId } from 'node:worker_threads';
import { z } from 'zod';
import type { Feature } from '../../packages/collector/src/host/feature.ts';
import type { Host } from '../../packages/collector/src/host/host.ts';
import { createRouter, json, jsonBody, route } from '../../packages/collector/src/host/router.ts';
import type { Queries } from '../../packages/collector/src/store/database/database.ts';

const configSchema = z.strictObject({ prefix: z.string().default('Note: ') });
type WithNotes = { notes: z.output<typeof configSchema> };

const noteSchema = z.object({ session_id: z.string(), text: z.string() });
type Note = z.output<typeof noteSchema>;

const tables = (queries: Queries) => queries.$extendTables<{ notes: Note }>();

async function addNote({ db, config, redactor }: Host<WithNotes>, { session_id, text }: Note) {
  const note = { session_id, text: config.notes.prefix + redactor.text(text) };
  await db.write((trx) => tables(trx).insertInto('notes').values(note).execute());
  return { threadId };
}

/** A feature with one of each part, of which the collector knows nothing. */
export const notes = {
  name: 'notes',
  config: configSchema,
  migrations: [
    ({ schema }) => schema.createTable('notes').addColumn('session_id', 'text').addColumn('text', 'text').execute(),
  ],
  jobs: { addNote },
  routes: async ({ db, runJob }) =>
    createRouter()
      .openapi(
        route('post', '/notes', 'view', {
          request: { body: jsonBody(noteSchema) },
          responses: { 200: json(z.object({ threadId: z.number() })) },
        }),
        async (c) => c.json(await runJob(addNote, c.req.valid('json'))),
      )
      .openapi(route('get', '/notes', 'view', { responses: { 200: json(z.array(noteSchema)) } }), async (c) =>
        c.json(await tables(db.read).selectFrom('notes').selectAll().orderBy('session_id').execute()),
      ),
  start: ({ background, runJob, publicUrl }) =>
    background.every(3_600_000, 'Greeting', () =>
      runJob(addNote, { session_id: 'a', text: new URL(publicUrl()).port }),
    ),
  forgetters: [
    {
      name: 'notes',
      async erase(trx, { sessionIds }, dryRun) {
        const rows = await tables(trx).selectFrom('notes').selectAll().where('session_id', 'in', sessionIds).execute();
        if (!dryRun) await tables(trx).deleteFrom('notes').where('session_id', 'in', sessionIds).execute();
        return rows.length;
      },
    },
  ],
} as const satisfies Feature<WithNotes>;
