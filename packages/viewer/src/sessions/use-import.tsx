import { parseResponse } from 'hono/client';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { api } from '../ui/api.ts';
import { LONG_JOB } from '../ui/fetch-in-time.ts';
import { toError } from '../ui/use-load.ts';
import { ImportNotice, type ImportOutcome } from './import-notice.tsx';

function upload(file: File): Promise<ImportOutcome> {
  const options = { headers: { 'content-type': 'application/octet-stream' }, init: { body: file, ...LONG_JOB } };
  return parseResponse(api.import.$post({}, options)).catch(toError);
}

/** Imports trace files that are chosen, or dropped anywhere on the page. Render `status` to show how each went. */
export function useImport(onImported: () => void): { chooseFile: () => void; status: JSX.Element } {
  const input = useRef<HTMLInputElement>(null);
  const queue = useRef(Promise.resolve());
  const [uploads, setUploads] = useState<{ file: File; outcome?: ImportOutcome }[]>([]);

  function add(files: File[]): void {
    // Files that come during an import join it, and otherwise replace the last one's report.
    setUploads((last) => [...(last.every(({ outcome }) => outcome) ? [] : last), ...files.map((file) => ({ file }))]);
    for (const file of files) {
      queue.current = queue.current.then(async () => {
        const outcome = await upload(file);
        setUploads((all) => all.map((item) => (item.file === file ? { file, outcome } : item)));
        onImported();
      });
    }
  }

  useEffect(() => {
    function accept(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') add([...event.dataTransfer.files]);
    }
    addEventListener('dragover', accept);
    addEventListener('drop', accept);
    return () => {
      removeEventListener('dragover', accept);
      removeEventListener('drop', accept);
    };
  }, []);

  function takeChosen({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    add([...(currentTarget.files ?? [])]);
    currentTarget.value = '';
  }

  const status = (
    <>
      <input ref={input} type="file" multiple hidden onChange={takeChosen} />
      {uploads.map(({ file, outcome }, index) => (
        <ImportNotice key={index} name={file.name} outcome={outcome} />
      ))}
    </>
  );
  return { chooseFile: () => input.current?.click(), status };
}
