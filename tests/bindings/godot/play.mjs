import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { jibarm, newProject, root, simulate, temporaryFolder } from '../support/tools.mjs';
import { engine, newGame, physicsEngines, readTrace, runEngine, writeWalk } from './game.mjs';

const game = newGame('shooter', 'lockon', 'locomotion', 'orbit', 'dialogue');
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

const setUps = [
  ...physicsEngines.map((name) => [name, { '3d/physics_engine': name }]),
  ['interpolation', { 'common/physics_interpolation': true }],
  ['a physics thread', { '3d/run_on_separate_thread': true, 'common/physics_interpolation': true }],
];
for (const [name, physics] of setUps) {
  test(`the node works with ${name}`, () => {
    const output = game.run(['--fixed-fps', '144', '--script', 'node.gd'], physics);
    assert.equal(output.match(/^ran /gm).length, 24, output);
    const [take, x, y, z] = JSON.parse(output.match(/^saved (.*)/m)[1]);
    const replayed = simulate(game.projects.shooter, '--take', take, '--no-level').at(-1);
    jibarm('test', game.projects.shooter, '--take', take);
    assert(apart(replayed, { x, y, z }) < 0.01, JSON.stringify(replayed));
  });
}

test('the mouse, the fades and the lens work in a window', () => {
  const window = ['--rendering-method', 'gl_compatibility', '--audio-driver', 'Dummy', '--resolution', '320x180'];
  const godot = [join(engine, 'bin/godot'), '--path', game.folder, ...window, '--fixed-fps', '60'];
  const args = ['640x480', ...godot, '--script', 'node.gd', '--', 'window=1'];
  // Godot then interpolates the lens too.
  writeFileSync(
    join(game.folder, 'override.cfg'),
    '[physics]\n3d/run_on_separate_thread=true\ncommon/physics_interpolation=true\n',
  );
  assert.equal(runEngine(join(root, 'tests/own-display'), args, { env: game.env }).match(/^ran /gm).length, 3);
});

// Software Vulkan is slow to start, so this runs only when it is asked for.
test('Forward+ blurs what is out of focus', { skip: !process.env.JIBARM_TEST_VULKAN }, () => {
  const window = ['--rendering-method', 'forward_plus', '--audio-driver', 'Dummy', '--resolution', '320x180'];
  const godot = [join(engine, 'bin/godot'), '--path', game.folder, ...window, '--fixed-fps', '60'];
  const args = ['640x480', ...godot, '--script', 'node.gd', '--', 'vulkan=1'];
  assert.match(runEngine(join(root, 'tests/own-display'), args, { env: game.env }), /^ran /m);
});

const dungeon = join(process.env.JIBARM_TEST_LEVELS ?? '', 'dungeon.obj');
for (const level of [join(game.projects.shooter, 'levels/course.obj'), dungeon]) {
  test(`a walk in ${basename(level)} is what simulate gives`, { skip: !existsSync(level) }, (context) => {
    const take = writeWalk(game.projects.shooter, level, 90);
    const trace = join(temporaryFolder(), 'trace.csv');
    for (const template of ['shooter', 'locomotion', 'orbit']) {
      const expected = simulate(game.projects[template], '--take', take, '--level', level);
      const free = simulate(game.projects[template], '--take', take, '--no-level');
      assert(expected.filter((row, i) => apart(row, free[i]) > 50).length > 200, 'the walk meets no walls');
      for (const name of physicsEngines) {
        const given = [`take=${take}`, `level=${level}`, `bundle=exports/${template}.json`, `trace=${trace}`];
        game.run(['--fixed-fps', '60', '--script', 'walk.gd', '--', ...given], { '3d/physics_engine': name });
        const seen = readTrace(trace);
        assert.equal(seen.length, expected.length);
        const gaps = seen.map((row, i) => apart(row, expected[i])).sort((a, b) => a - b);
        const p99 = gaps[Math.floor(gaps.length * 0.99)];
        context.diagnostic(`${template}, ${name}: p99 ${p99.toFixed(2)} cm over ${seen.length} frames`);
        assert(p99 <= 10, `${template}, ${name}: ${p99} cm`);
        assert(seen.every((row) => row.near > 9.99));
      }
    }
  });
}

test('a missing or broken export is reported once, with its name', () => {
  writeFileSync(join(game.folder, 'exports/broken.json'), '{"kind": ');
  for (const [bundle, words] of [
    ['exports/absent.json', /There is no file exports\/absent.json/g],
    ['exports/broken.json', /exports\/broken.json:1:\d+: error/g],
  ]) {
    const script = `extends SceneTree
func _initialize() -> void:
\tvar camera := JibarmCamera3D.new()
\tcamera.bundle = "${bundle}"
\troot.add_child(camera)
`;
    writeFileSync(join(game.folder, 'once.gd'), script);
    assert.throws(
      () => game.run(['--quit-after', '20', '--script', 'once.gd']),
      (error) => error.actual.match(words).length === 1,
    );
  }
});

test('a mode that the export lacks is refused, and the property keeps the one before', () => {
  const script = `extends SceneTree
func _initialize() -> void:
\tvar camera := JibarmCamera3D.new()
\tcamera.bundle = "exports/shooter.json"
\tcamera.mode = "early"
\troot.add_child(camera)
\tawait create_timer(0.1).timeout
\tvar first := camera.mode
\tcamera.mode = "aim"
\tcamera.mode = "late"
\tprinterr("ERROR: kept [%s] [%s]" % [first, camera.mode])
`;
  writeFileSync(join(game.folder, 'once.gd'), script);
  assert.throws(
    () => game.run(['--fixed-fps', '60', '--quit-after', '20', '--script', 'once.gd']),
    (error) => /^.*no mode "early"\n.*no mode "late"\n.*kept \[\] \[aim\]$/.test(error.actual),
  );
});

test('a slip in a sequence is reported, and the one that plays goes on', () => {
  const script = `extends SceneTree
func _initialize() -> void:
\tawait process_frame
\tvar camera := JibarmCamera3D.new()
\tvar door := Node3D.new()
\tcamera.bundle = "exports/dialogue.json"
\troot.add_child(camera)
\troot.add_child(door)
\tcamera.play_sequence("reveal", {"door": door})
\tcamera.play_sequence("chat", {"door": door})
\tcamera.play_sequence("conversation", {"speker": door})
\tcamera.play_sequence("conversation", {"speaker": 7})
\tcamera.play_sequence("conversation")
\tprinterr("ERROR: kept ", camera.get_sequence())
`;
  writeFileSync(join(game.folder, 'once.gd'), script);
  assert.throws(
    () => game.run(['--quit-after', '5', '--script', 'once.gd']),
    (error) =>
      /^.*no sequence "chat"\n.*no role "speker"\n.*needs a Node3D.*\n.*nobody has.*\n.*kept reveal$/.test(
        error.actual,
      ),
  );
});

test('a link tunes the camera, also in a pause, and each problem is told once', () => {
  const tuned = newProject('shooter');
  writeFileSync(join(tuned, 'modes/tuned.json'), '{"kind": "mode", "version": 1, "id": "tuned"}');
  jibarm('export', tuned, '-o', join(tuned, 'export'));
  cpSync(join(tuned, 'export/cameras.json'), join(game.folder, 'exports/tuned.json'));
  assert.throws(
    () => game.run(['--script', 'link.gd'], setUps.at(-1)[1]),
    (error) => /^.*Eye: the editor refused the link: it is full\n.*not "nowhere"$/.test(error.actual),
  );
});

test('the editor opens the demo, an exported game plays it, and neither links', async (context) => {
  let calls = 0;
  const server = createServer((socket) => (++calls, socket.destroy())).listen(0, '127.0.0.1');
  context.after(() => server.close());
  await once(server, 'listening');
  game.linkDemo(server.address().port);
  const out = temporaryFolder();
  const template = join(engine, 'root/usr/bin/godot-template-release');
  const preset = `[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release="${template}"
binary_format/architecture="x86_64"
`;
  writeFileSync(join(game.folder, 'export_presets.cfg'), preset);
  writeFileSync(
    join(game.folder, 'watch.gd'),
    `extends Node
func _exit_tree() -> void:
\tprint("played ", _seen)
var _seen := ""
func _process(_delta: float) -> void:
\tvar camera := get_viewport().get_camera_3d() as JibarmCamera3D
\t_seen = "%s at %d" % [camera.get_top_mode(), camera.global_position.z]
`,
  );
  writeFileSync(join(game.folder, 'project.godot'), '\n[autoload]\nWatch="*res://watch.gd"\n', { flag: 'a' });
  game.run(['--editor', '--quit-after', '60', 'addons/jibarm/demo/demo.tscn']);
  game.run(['--export-release', 'Linux', join(out, 'game.x86_64')]);

  // This Godot runs through its own C library's loader, and so looks for its pack beside that.
  const libraries = join(engine, 'root/usr/lib/x86_64-linux-gnu');
  cpSync(join(libraries, 'ld-linux-x86-64.so.2'), join(out, 'game'), { dereference: true });
  const args = ['--library-path', `${libraries}:${libraries}/pulseaudio`, join(out, 'game.x86_64')];
  const options = { cwd: out, env: game.env };
  const output = runEngine(join(out, 'game'), [...args, '--headless', '--quit-after', '30'], options);
  assert.match(output, /played explore at [78]/);
  await setTimeout(100);
  assert.equal(calls, 0);
  game.run(['--quit-after', '30']);
  while (calls === 0) await once(server, 'connection', { signal: AbortSignal.timeout(5000) });
});
