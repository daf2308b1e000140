// Serves the game on this computer only: node example/serve.js PROJECT [PORT]
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const packageFolder = fileURLToPath(new URL('..', import.meta.url));
const types = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.css', 'text/css'],
  ['.js', 'text/javascript'],
  ['.json', 'application/json'],
  ['.png', 'image/png'],
  ['.wasm', 'application/wasm'],
]);

/**
 * @param {string} project A project with the sample course, exported to its folder `export`.
 * @param {number} port 0 takes any that is free.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serve(project, port) {
  const folders = new Map([
    ['', join(packageFolder, 'example')],
    ['jibarm', join(packageFolder, 'dist')],
    ['node_modules', join(packageFolder, 'node_modules')],
    ['levels', resolve(project, 'levels')],
    ['export', resolve(project, 'export')],
  ]);
  /** @param {string} url */
  const find = (url) => {
    // Parsing the URL resolves every "..", so no path leads out of these folders.
    const parts = new URL(url, 'http://localhost').pathname.split('/').slice(1);
    const folder = folders.get(parts.length > 1 ? (parts.shift() ?? '') : '');
    if (!folder) throw new Error('no such folder');
    return join(folder, parts.join('/') || 'index.html');
  };

  const server = createServer(async (request, response) => {
    try {
      const file = find(request.url ?? '/');
      const body = await readFile(file);
      response.writeHead(200, {
        'Content-Type': types.get(extname(file)) ?? 'text/plain',
        'Cache-Control': 'no-store',
      });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening, failed) => server.once('error', failed).listen(port, '127.0.0.1', () => listening(0)));
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${address.port}/`, close };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [project, port = '0'] = process.argv.slice(2);
  if (!project) throw new Error('Usage: node example/serve.js PROJECT [PORT]');
  const { url } = await serve(project, Number(port));
  console.log(`Play at ${url}\nThe game takes up each new export to ${resolve(project, 'export')}. Ctrl+C stops.`);
  console.log(`With Link on in the editor, ${url}?link follows every edit.`);
}
