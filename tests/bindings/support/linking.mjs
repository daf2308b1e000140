// The live link from end to end: the real editor, worked with xdotool on a display of its own, against a real game.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { build, jibarm, root, simulate, temporaryFolder } from './tools.mjs';

const [width, height] = [1280, 720];
// The inspector's search box, and the first value that it finds.
const searchBox = [width - 220, 110];
const firstValue = [width - 150, 166];

export async function until(what, holds) {
  for (const deadline = Date.now() + 60_000; !(await holds()); await setTimeout(50))
    assert(Date.now() < deadline, `it never came to pass that ${what}`);
}

export async function killProcess(child) {
  if (child?.exitCode !== null || child.signalCode) return;
  child.kill('SIGKILL');
  await once(child, 'exit');
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function newEditor(context, project, port) {
  // The display lasts until this shell's input ends.
  const display = spawn(join(root, 'tests/own-display'), [`${width}x${height}`, 'sh', '-c', 'echo $DISPLAY; cat']);
  const [name] = await once(display.stdout, 'data');
  const env = { ...process.env, DISPLAY: String(name).trim(), QT_QPA_PLATFORM: 'xcb' };
  const xdotool = (...args) => promisify(execFile)('xdotool', args.map(String), { env, timeout: 60_000 });
  // With no window manager, nothing else gives it the keys.
  const focus = () => xdotool('search', '--sync', '--onlyvisible', '--name', '. Jibarm$', 'windowfocus', '--sync');
  let running;
  context.after(async () => {
    await killProcess(running);
    display.stdin.end();
  });
  return {
    async start() {
      const home = temporaryFolder();
      const folders = { XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home };
      const options = { env: { ...env, ...folders }, stdio: 'ignore' };
      running = spawn(join(build, 'bin/jibarm-editor'), [project, '--link', String(port)], options);
      const ended = once(running, 'exit').then((how) => assert.fail(`the editor ended at once: ${how}`));
      await Promise.race([focus(), ended]);
    },
    kill: () => killProcess(running),
    async drag(field, pixels) {
      await xdotool('mousemove', ...searchBox, 'click', 1, 'type', field);
      await setTimeout(500);
      await xdotool('mousemove', ...firstValue, 'mousedown', 1);
      for (let i = 0; i < 4; ++i) await xdotool('mousemove_relative', pixels / 4, 0, 'sleep', 0.05);
    },
    release: () => xdotool('mouseup', 1),
    async command(words) {
      await xdotool('key', 'ctrl+k', 'sleep', 0.5, 'type', words);
      await xdotool('key', 'Return');
      await focus();
    },
    save: () => xdotool('key', 'ctrl+s'),
  };
}

/**
 * `game` has start(port), kill(), walk(isWalking) and state(). That gives `isLinked`, a count of `frames`, and the
 * view's horizontal `fov` and its `x` in Jibarm's own units.
 */
export async function playLinked(context, project, mode, game) {
  const port = await freePort();
  const editor = await newEditor(context, project, port);
  context.after(game.kill);
  const sees = (what, holds) => until(what, async () => holds((await game.state()) ?? {}));
  const savedFov = () => JSON.parse(readFileSync(join(project, `modes/${mode}.json`), 'utf8')).lens.fov;
  const exportedFov = savedFov();
  const isTuned = ({ fov }) => Math.abs(fov - savedFov()) < 0.01;

  await Promise.all([editor.start(), game.start(port)]);
  await sees('the game links', (state) => state.isLinked && isTuned(state));
  await editor.drag('fov', 60);
  await sees('the view widens during the drag', ({ fov }) => fov > exportedFov + 3);
  await editor.release();
  await editor.save();
  await sees('the view is as it was saved', (state) => savedFov() !== exportedFov && isTuned(state));

  await editor.kill();
  await sees('the game misses the editor', ({ isLinked }) => !isLinked);
  const { frames } = await game.state();
  await sees('it plays on with the last settings', (state) => state.frames > frames + 3 && isTuned(state));
  await editor.start();
  await sees('it links to the next editor', ({ isLinked }) => isLinked);

  await game.kill();
  await game.start(port);
  await sees('the next game is tuned with no export', (state) => state.isLinked && isTuned(state));

  const start = await game.state();
  await game.walk(true);
  await sees('it walks', ({ x }) => x > start.x + 100);
  await game.walk(false);
  let end = await game.state();
  await until('the view comes to rest', async () => {
    const before = end;
    await setTimeout(200);
    end = await game.state();
    return end.frames > before.frames && Math.abs(end.x - before.x) < 0.5;
  });
  await editor.command('Keep as a Take');
  const take = join(project, 'takes/game.json');
  await until('the take is saved', async () => (await editor.save(), existsSync(take)));
  await Promise.all([editor.kill(), game.kill()]);

  const rows = simulate(project, '--take', take);
  context.diagnostic(`${rows.length} frames; the replay ends ${Math.abs(rows.at(-1).x - end.x).toFixed(2)} cm away`);
  assert(rows[0].x < end.x - 90 && Math.abs(rows.at(-1).x - end.x) < 2, `from ${rows[0].x} to ${rows.at(-1).x}`);
  jibarm('test', project, '--take', take);
}
