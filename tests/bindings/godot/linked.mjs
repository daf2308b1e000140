import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { freePort, killProcess, newEditor, playLinked, until } from '../support/linking.mjs';
import { engine, newGame } from './game.mjs';

test('the editor tunes the demo, either may die, and its play is kept', async (context) => {
  const game = newGame();
  const { folder, env } = game;
  appendFileSync(join(folder, 'project.godot'), '\n[autoload]\nReport="*res://report.gd"\n');
  const problems = [];
  let running, state;
  await playLinked(context, join(folder, 'addons/jibarm/demo/project'), 'explore', {
    start(port) {
      game.linkDemo(port);
      state = undefined;
      const args = ['--headless', '--max-fps', '60', '--path', folder];
      running = spawn(join(engine, 'bin/godot'), args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
      createInterface(running.stderr).on('line', (line) => {
        if (line.startsWith('{')) state = JSON.parse(line);
        else problems.push(line);
      });
    },
    kill: () => (running?.stderr.destroy(), killProcess(running)),
    walk: (isWalking) => (isWalking ? writeFileSync(join(folder, 'walk'), '') : rmSync(join(folder, 'walk'))),
    state: () => state,
  });
  assert.deepEqual(problems, []);
});

// Godot drops a message that arrives together with the close.
test("the editor's refusal reaches the game", async (context) => {
  const { folder, env, projects } = newGame('orbit');
  const port = await freePort();
  const script = `extends SceneTree
func _initialize() -> void:
\tfor i in 9:
\t\tvar camera := JibarmCamera3D.new()
\t\tcamera.bundle = "exports/orbit.json"
\t\tcamera.link_address = "ws://127.0.0.1:${port}"
\t\tcamera.live_link = true
\t\troot.add_child(camera)
`;
  writeFileSync(join(folder, 'crowd.gd'), script);
  await (await newEditor(context, projects.orbit, port)).start();
  const running = spawn(join(engine, 'bin/godot'), ['--headless', '--path', folder, '--script', 'crowd.gd'], { env });
  context.after(() => killProcess(running));
  let said = '';
  running.stderr.on('data', (text) => (said += text));
  await until('the game says why', () => said.includes('the editor refused the link: 8 cameras are linked already'));
});
