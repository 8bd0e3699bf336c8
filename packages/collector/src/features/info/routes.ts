import { createRouter, json, route } from '../../host/router.ts';
import type { ServingHost } from '../../host/serving-host.ts';
import { VERSION } from '../../paths.ts';
import { readSetting } from '../../store/database/settings.ts';
import { infoSchema } from './api.ts';
import { DEMO_SETTING } from './demo-setting.ts';

export function infoRoutes({ db }: ServingHost) {
  return createRouter().openapi(
    route('get', '/info', 'anyone', {
      summary: 'The version, and whether the data is the demo',
      responses: { 200: json(infoSchema) },
    }),
    async (c) => c.json({ version: VERSION, demo: (await readSetting(db.read, DEMO_SETTING)) !== undefined }),
  );
}
