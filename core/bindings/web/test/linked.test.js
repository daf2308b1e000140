/* global game, countedFrames */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playLinked } from '../../../../tests/bindings/support/linking.mjs';
import { newProject } from '../../../../tests/bindings/support/tools.mjs';
import { serve } from '../example/serve.js';
import { launchBrowser } from './browser.js';

test('the editor tunes the example, either may die, and its play is kept', async (context) => {
  const project = newProject('shooter');
  const server = await serve(project, 0);
  context.after(server.close);
  const browser = await launchBrowser(context);
  const problems = [];
  let page;
  await playLinked(context, project, 'shoulder', {
    async start(port) {
      // Drawing is in software, so the window is small.
      page = await browser.newPage({ viewport: { width: 160, height: 90 } });
      page.on('pageerror', (error) => problems.push(error.message));
      await page.goto(`${server.url}?link=${port}`, { timeout: 120_000 });
      await page.evaluate(async () => {
        globalThis.game = await import('./game.js');
        const count = (frames) => ((globalThis.countedFrames = frames), requestAnimationFrame(() => count(frames + 1)));
        count(0);
      });
    },
    kill: () => page?.close(),
    walk: (isWalking) => page.keyboard[isWalking ? 'down' : 'up']('w'),
    state: () =>
      page.evaluate(() => {
        const { horizontalFov, position } = game.camera.view;
        return { isLinked: game.link.isLinked, frames: countedFrames, fov: horizontalFov, x: -100 * position.z };
      }),
  });
  assert.deepEqual(problems, []);
});
