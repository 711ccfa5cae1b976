// The verifier page's script: it keeps the result in step with the form.
import { type Form, renderResult } from './result.ts';

const FILE_LIMIT = 64 * 1024 * 1024;

const form = document.querySelector('form') as HTMLFormElement;
const output = document.querySelector('#result') as HTMLElement;
const field = (name: string) => form.elements.namedItem(name) as HTMLTextAreaElement;

function update(fault?: string): void {
  output.innerHTML = renderResult(Object.fromEntries(new FormData(form)) as unknown as Form, fault).source;
}

/** Each file goes to the field that its content suits, wherever it was dropped. */
async function load(files: readonly File[]): Promise<void> {
  for (const file of files) {
    if (file.size > FILE_LIMIT) return update(`${file.name} is over the limit of 64 MiB.`);
    try {
      const text = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
      field(/^[^{]*-----BEGIN/.test(text) ? 'key' : 'document').value = text;
    } catch {
      return update(`${file.name} could not be read as UTF-8 text.`);
    }
  }
  update();
}

form.addEventListener('input', ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.files)) return update();
  void load([...target.files]);
  target.value = '';
});
document.addEventListener('dragover', (event) => event.preventDefault());
document.addEventListener('drop', (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  void load([...event.dataTransfer.files]);
});
update();
