// Plays the example in Chromium. JIBARM_UPDATE_DOCS retakes the manual's picture.
/* global game */
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { newProject, root, simulate } from '../../../../tests/bindings/support/tools.mjs';
import { serve } from '../example/serve.js';
import { launchBrowser } from './browser.js';

test('the example game', async (context) => {
  const project = newProject('shooter');
  const server = await serve(project, 0);
  context.after(server.close);
  const browser = await launchBrowser(context);

  // Drawing is in software, so the window is small.
  const page = await browser.newPage({ viewport: { width: 480, height: 270 } });
  page.setDefaultTimeout(120_000);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  await page.goto(server.url);
  await page.evaluate(async () => void (globalThis.game = await import('./game.js')));

  const until = (condition, value) => page.waitForFunction(condition, value);
  const shows = (id, text) => page.locator(id, { hasText: text }).waitFor();
  const holdUntil = async (key, condition) => {
    await page.keyboard.down(key);
    await until(condition);
    await page.keyboard.up(key);
  };
  const place = (x, z, pitch, yaw) =>
    page.evaluate(
      async ([x, z, pitch, yaw]) => {
        game.character.feet.set(x, 0, z);
        game.character.velocity.set(0, 0, 0);
        game.camera.aim = (await import('jibarm')).rotationFromAngles({ pitch, yaw, roll: 0 });
        for (let i = 0; i < 2; ++i) await new Promise(requestAnimationFrame);
      },
      [x, z, pitch, yaw],
    );

  await context.test('draws the character in the level', async () => {
    await shows('#mode', 'shoulder');
    assert.equal(await page.evaluate(() => game.link), null);
    const [figure, floor] = await page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const picture = new OffscreenCanvas(200, 200).getContext('2d');
      picture.drawImage(document.querySelector('canvas'), 0, 0, 200, 200);
      const { x, y } = game.character.center.project(game.eye);
      return [
        [100 + 100 * x, 100 - 100 * y],
        [160, 190],
      ].map((at) => [...picture.getImageData(...at, 1, 1).data]);
    });
    assert(figure[2] > 2 * figure[0], `the figure is blue: ${figure}`);
    assert(floor[0] > 120 && floor[0] < 225, `the floor is light, but not white: ${floor}`);
    assert(floor[0] - floor[2] > 18 && floor[0] - floor[2] < 45, `the floor is sand: ${floor}`);
  });

  await context.test('walks, climbs, jumps and crouches', async () => {
    await place(7, -8, 0, 0);
    await holdUntil('w', () => game.character.feet.y > 1.79);
    await place(0, -33, 0, 0);
    await page.keyboard.press('Space');
    await until(() => !game.character.grounded);
    await page.keyboard.press('c');
    await holdUntil('w', () => game.character.feet.z < -35 && game.camera.parameter('stance') === 1);
    await page.keyboard.press('c');
    await place(0, -35.5, 0, 0);
    assert(await page.evaluate(() => game.character.crouched), 'there is no room to stand');
  });

  await context.test("keeps the camera inside the corridor's walls", async () => {
    await place(0, -20, 0, 90);
    // The eye travels, and how far it gets in two frames depends on their length.
    await until(() => game.eye.position.x < -0.6 && Math.abs(game.eye.position.z + 20) < 1);
    const { x } = await page.evaluate(() => game.eye.position);
    assert(x > -1.1 && x < -0.3, `the eye is at x = ${x}`);
    await holdUntil('w', () => game.character.feet.x > 0.69);
    assert((await page.evaluate(() => game.character.feet.x)) < 0.71);
  });

  await context.test('looks, aims and shoots with the mouse', async () => {
    await place(-3.1, -3, 0, 0);
    await page.mouse.click(240, 135);
    await until(() => document.pointerLockElement !== null);
    await page.mouse.move(300, 135);
    await until(() => game.camera.view.forward.x > 0.05);
    await place(-3.1, -3, 0, 0);
    await page.mouse.down({ button: 'right' });
    await until(() => game.camera.tagShare('Camera.Aim') === 1);
    await shows('#score', '6 of 6');
    await page.mouse.down();
    await shows('#score', '5 of 6');
    await page.mouse.up();
    await page.mouse.up({ button: 'right' });
    await shows('#mode', 'shoulder');
  });

  await context.test('records a take that the command line plays', async () => {
    await place(0, 0, 0, 0);
    await page.keyboard.press('2');
    await shows('#mode', 'recording');
    await holdUntil('w', () => game.character.feet.z < -2);
    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('2')]);
    await download.saveAs(join(project, 'played.json'));
    assert(simulate(project, '--take', join(project, 'played.json')).at(-1).subjectX > 200);
  });

  await context.test('switches the feelers on and off', async () => {
    await page.keyboard.press('1');
    await until(() => game.camera.debugLines.length > 0);
    await page.keyboard.press('1');
    await until(() => game.camera.debugLines.length === 0);
  });

  if (process.env.JIBARM_UPDATE_DOCS) {
    await page.setViewportSize({ width: 1200, height: 640 });
    await place(3.4, -3.4, -9, -14);
    await until(() => !document.getElementById('notice').textContent && game.camera.tagShare('Camera.Aim') === 0);
    await page.screenshot({ path: join(root, 'docs/images/web-game.png') });
    await page.setViewportSize({ width: 480, height: 270 });
  }

  await context.test('takes up a new export, and survives a bad one', async () => {
    const file = join(project, 'export/cameras.json');
    const wider = readFileSync(file, 'utf8').replaceAll('"fov": 80', '"fov": 100');
    // A notice fades, so each is kept as it comes.
    await page.locator('#notice').evaluate((notice) => {
      globalThis.notices = [];
      new MutationObserver(() => globalThis.notices.push(notice.textContent)).observe(notice, { childList: true });
    });
    writeFileSync(file, wider.slice(0, 500));
    await until(() => globalThis.notices.some((text) => text.includes('Kept the old cameras')));
    writeFileSync(file, wider);
    await until(() => Math.abs(game.camera.view.horizontalFov - 100) < 1e-6);
  });

  assert.deepEqual(problems, []);
});
