import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { VERSION, VIEWER_DIR } from '../../paths.ts';

const readBuilt = (name: string): Promise<string> => readFile(join(VIEWER_DIR, 'offline', name), 'utf8');
const allow = (source: string): string => `'sha256-${hash('sha256', source, 'base64')}'`;

/** One HTML page that replays a session with no server. Its policy runs the viewer's own script, and loads nothing. */
export async function replayFile(data: Blob, language: 'en' | 'zh'): Promise<Blob> {
  // Either sequence would change where the HTML parser ends the script.
  const script = (await readBuilt('replay.js')).replace(/<(?=\/script|!--)/gi, '\\x3c');
  const style = await readBuilt('replay.css');
  const policy = `default-src 'none'; script-src ${allow(script)}; style-src ${allow(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  const before = `<!doctype html>
<html lang="${language === 'zh' ? 'zh-CN' : 'en'}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Navlog ${VERSION}">
<link rel="icon" href="data:,">
<title>Navlog</title>
<style>${style}</style>
</head>
<body>
<noscript>This replay needs JavaScript. 回放需要启用 JavaScript。</noscript>
<div id="app"></div>
<script type="application/json" id="navlog-data">`;
  return new Blob([before, data, `</script>\n<script>${script}</script>\n</body>\n</html>\n`]);
}
