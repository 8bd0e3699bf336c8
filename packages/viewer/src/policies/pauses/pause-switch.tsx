import './pauses.css';
import { OctagonPause } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isOffered } from '../../shell/me.ts';
import { Button } from '../../ui/button.tsx';
import { PauseDialog } from './pause-dialog.tsx';
import { t } from './strings.ts';

export function PauseSwitch(): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  if (!isOffered('pause')) return null;
  return (
    <div class="pause-switch">
      <Button variant="danger" icon={OctagonPause} label={t.switch} onClick={() => setOpen(true)}>
        <span class="pause-switch-label">{t.switch}</span>
      </Button>
      {isOpen && <PauseDialog onClose={() => setOpen(false)} />}
    </div>
  );
}
