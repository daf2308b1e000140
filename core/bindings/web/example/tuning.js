// What the game does for the camera's designer.
import { Bundle } from 'jibarm';

const file = 'export/cameras.json';

async function fetchExport() {
  const response = await fetch(file, { cache: 'no-store' });
  if (!response.ok) throw new Error(`cannot load ${file}: HTTP status ${response.status}`);
  return response.text();
}

let current = '';

export async function loadCameras() {
  current = await fetchExport();
  return new Bundle(current, file);
}

/**
 * Takes up each new export. A bad one leaves the old cameras playing.
 * @param {import('jibarm').Camera} camera
 * @param {(text: string) => void} notify
 */
export async function followExports(camera, notify) {
  for (;;) {
    await new Promise((later) => setTimeout(later, 500));
    // The file may be missing for a moment while it is replaced.
    const text = await fetchExport().catch(() => current);
    if (text === current) continue;
    current = text;
    try {
      const bundle = new Bundle(text, file);
      camera.setBundle(bundle);
      bundle.dispose();
      notify('Took up the new export');
    } catch (error) {
      notify(`Kept the old cameras. ${error instanceof Error ? error.message : error}`);
    }
  }
}

/**
 * Links to the editor if the page's address ends in `?link`, or `?link=PORT`.
 * @param {import('jibarm').Camera} camera
 * @param {(text: string) => void} notify
 */
export function linkIfAsked(camera, notify) {
  const port = new URLSearchParams(location.search).get('link');
  if (port === null) return null;
  return camera.link({ address: port ? `ws://127.0.0.1:${Number(port)}` : undefined, onProblem: notify });
}

/** @param {string} take */
export function downloadTake(take) {
  const href = URL.createObjectURL(new Blob([take], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: 'played.json' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
