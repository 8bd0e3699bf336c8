import { Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { can } from '../shell/me.ts';
import { Button } from '../ui/button.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { pageUrl } from '../ui/urls.ts';
import { ChainPicture } from './chain-picture.tsx';
import { t } from './strings.ts';

const DEFAULT_ENDPOINT = 'http://127.0.0.1:4318';

function Snippet({ text }: { text: string }): JSX.Element {
  return (
    <div class="welcome-call">
      <pre class="grow">{text}</pre>
      <CopyButton text={text} />
    </div>
  );
}

/** What an empty collector shows: the one call, the gateway, or a file to import. */
export function Welcome({ onChooseFile }: { onChooseFile: () => void }): JSX.Element {
  const endpoint = location.origin + pageUrl('').slice(0, -1);
  const options = endpoint === DEFAULT_ENDPOINT ? '' : `, endpoint: '${endpoint}'`;
  const call = `import { init } from '@navlog/sdk';\n\nawait init({ agent: 'support'${options} });`;
  const command = `navlog gateway --upstream https://api.openai.com${options && ` --endpoint ${endpoint}`}`;
  return (
    <div class="welcome">
      <ChainPicture chain="ipvtpdpa ipeta ipa" />
      <h2>{t.welcome}</h2>
      <p class="muted">{t.welcomeHint}</p>
      <Snippet text={call} />
      <p class="muted welcome-or">{t.gatewayHint}</p>
      <Snippet text={command} />
      <p class="muted small">{t.otlp(`${endpoint}/v1/traces`)}</p>
      {can('ingest') && (
        <div class="welcome-drop">
          <Button icon={Upload} onClick={onChooseFile}>
            {t.import}
          </Button>
          <span class="muted small">{t.importHint}</span>
        </div>
      )}
    </div>
  );
}
