import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Bundle, Camera, init, rotationFromAngles, rotationToAngles, version } from 'jibarm';
import { conformanceProject, jibarm, simulate } from '../../../../tests/bindings/support/tools.mjs';
import { memory } from '../dist/native/module.js';

const project = conformanceProject();
const exported = readFileSync(join(project, 'export/cameras.json'), 'utf8');
const refused = (code, message = /./) => ({ name: 'JibarmError', code, message });
const near = (actual, expected, tolerance = 1e-6) =>
  assert(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
const position = { x: 0, y: 0.9, z: 0 };
const rotation = { x: 0, y: 1, z: 0, w: 0 };

assert.throws(() => new Bundle(exported), refused('state', /await init/));
await assert.rejects(init(new Uint8Array(8)), WebAssembly.CompileError);
await init();
const bundle = new Bundle(exported);

/** Settled behind a subject that faces -Z. */
function settled(options) {
  const camera = new Camera(bundle, options);
  camera.setSubject({ position, rotation });
  camera.update(0);
  return camera;
}

test('the version is that of the package and the command line', () => {
  assert.equal(version(), JSON.parse(readFileSync(new URL('../package.json', import.meta.url))).version);
  assert(jibarm('--version').includes(version()));
});

test('a bundle lists its names, warnings and errors', () => {
  assert.deepEqual(bundle.names('shakes'), ['blast']);
  assert.deepEqual(bundle.warnings, []);
  const odd = new Bundle(new TextEncoder().encode(exported.replace('"arm"', '"größe": 1, "arm"')).buffer);
  assert.match(odd.warnings[0], /größe/);
  assert.throws(() => new Bundle('{\n"kind": ', 'bad.json'), refused('bundle', /^bad\.json:2:/));
  assert.throws(() => new Bundle(''), refused('bundle'));
  assert.throws(() => new Bundle(JSON.parse(exported)), refused('argument', /not a string/));
  assert.throws(() => new Bundle('['.repeat(100_000)), refused('bundle'));
});

test('the view is in the space of three.js, unless another is chosen', () => {
  const { view } = settled();
  near(view.position.x, 0.6);
  near(view.position.z, 3.2);
  near(view.forward.z, -1);
  near(view.horizontalFov, 78);
  near(view.nearDistance, 0.1);
  assert.equal(view.fov, view.verticalFov);
  near(settled({ space: 'unreal' }).view.nearDistance, 10);
  near(rotationToAngles(rotation, { ofSubject: true }).yaw, 0);
  near(rotationFromAngles({ pitch: 0, yaw: 90, roll: 0 }, { space: 'unreal' }).z, Math.SQRT1_2);
});

test('input turns the aim, steers and presses actions', () => {
  const camera = settled();
  camera.aim = rotationFromAngles({ pitch: 0, yaw: 83, roll: 0 });
  camera.look({ mouseX: 100 }, 0);
  near(rotationToAngles(camera.aim).yaw, 90);
  camera.setControl('W', true);
  near(camera.steer().x, 1);
  camera.setControl('MouseRight', true);
  camera.update(1);
  assert.equal(camera.mode, 'aim');
  assert(camera.isHeld('aim'));
  assert.equal(camera.tagShare('Camera.Aim'), 1);
  assert.equal(camera.output('focus'), 1500);
  assert(camera.events.some(({ type, name }) => type === 'actionPressed' && name === 'aim'));
  camera.setControl('MouseRight', false);
  camera.setContext('character', false);
  camera.setControl('MouseRight', true);
  assert(!camera.isHeld('aim'));
});

test('parameters take numbers, flags, choices and tags', () => {
  const camera = settled();
  camera.setParameter('zoom', 0.25);
  camera.setParameter('shoulder', 'left');
  camera.addTag('Status.Stunned');
  const values = () => ['zoom', 'shoulder', 'stunned'].map((name) => camera.parameter(name));
  assert.deepEqual(values(), [0.25, 1, 1]);
  camera.removeTag('Status.Stunned');
  camera.setParameter('zoom', true);
  assert.deepEqual(values(), [1, 1, 0]);
});

test('effects reach the view, and stop', () => {
  const camera = settled();
  camera.startModifier('scope');
  camera.startFade({ to: 0.5, hold: true, color: { r: 1, g: 0, b: 0 } });
  camera.setColorScale({ r: 1, g: 2, b: 3 });
  camera.update(2);
  near(camera.view.horizontalFov, 38);
  assert.deepEqual([camera.view.fadeOpacity, camera.view.fadeColor.r, camera.view.colorScale.b], [0.5, 1, 3]);
  camera.stopModifier('scope', { atOnce: true });
  camera.stopFade();
  camera.playShake('blast');
  camera.update(0.23);
  assert(Math.abs(camera.view.right.y) > 0.01);
  camera.stopShake('blast', { atOnce: true });
  camera.update(0);
  near(camera.view.horizontalFov, 78);
  assert.equal(camera.view.fadeOpacity, 0);
});

test('targets, locks, levels and teleports move the view', () => {
  const camera = settled();
  camera.setTarget('tower', { position: { x: 10.6, y: 5, z: 0 } });
  camera.lookThrough('tower', { time: 2, shape: 'linear' });
  camera.update(1);
  near(camera.view.position.x, 5.6);
  camera.removeTarget('tower');

  camera.setFocus({ object: 2 ** 40, position: { x: 0, y: 1, z: -5 }, radius: 0.5 });
  camera.lock = 2 ** 40;
  camera.update(1);
  assert.deepEqual([camera.lock, camera.mode], [2 ** 40, 'duel']);
  camera.removeFocus(2 ** 40);
  camera.teleport({ position: { x: 0, y: 0.9, z: -20 }, rotation });
  camera.update(0);
  assert.deepEqual([camera.lock, camera.mode], [null, 'corridor']);
  camera.setLevel(null);
  camera.update(1);
  assert.equal(camera.mode, 'follow');
});

test('wrong arguments are errors that say why', () => {
  const camera = settled({ maxOverrides: 1 });
  const before = camera.view;
  assert.throws(() => camera.setOverride('a', 'folow'), refused('name', /folow/));
  assert.throws(() => camera.update('0.1'), refused('argument', /"0.1" is not a number/));
  assert.throws(() => camera.update(NaN), refused('argument'));
  assert.throws(() => camera.addTag(undefined), refused('argument'));
  assert.throws(() => camera.setSubject({ position: { x: 1, y: 2 } }), refused('argument', /^position: z: /));
  assert.throws(() => camera.setSubject({ position, object: -1 }), refused('argument', /^object: /));
  assert.throws(() => camera.setSubject(null), refused('argument'));
  assert.throws(() => camera.stopRecording(), refused('state'));
  assert.throws(() => new Camera(bundle, { space: 'three' }), refused('argument', /one of unreal/));
  assert.throws(() => new Camera(exported), refused('handle'));
  camera.update(0);
  assert.deepEqual(camera.view, before);
  camera.setOverride('a', 'aim');
  assert.throws(() => camera.setOverride('b', 'aim'), refused('full'));
  camera.dispose();
  camera.dispose();
  assert.throws(() => camera.update(0), refused('handle'));
});

test('the collision gets the filter, and leaves debug lines', () => {
  const camera = settled();
  const filters = [];
  camera.setSubject({ position, rotation, object: 7 });
  camera.setDebug(true);
  camera.setCollision({
    sweep: ({ radius }, filter) => (filters.push(filter), radius > 0.05 ? { fraction: 0.5 } : null),
  });
  camera.update(1);
  assert.deepEqual(new Set(filters[0].skipped), new Set([7]));
  assert(camera.view.position.z < 2);
  assert(camera.debugLines.some(({ kind, from, to }) => kind === 'blocked' && to.z > from.z));
});

test("a callback's error is thrown after the call, and the camera goes on", () => {
  const camera = settled();
  const failure = new Error('physics is asleep');
  let asked = 0;
  for (const [collision, expected] of [
    [{ sweep: () => (++asked, assert.fail(failure)) }, failure],
    [{ sweep: () => null, overlap: () => assert.fail(failure) }, failure],
    [{ sweep: () => camera.update(0) }, refused('busy')],
    [{ sweep: () => camera.dispose() }, refused('busy')],
    [{ sweep: () => ({ distance: 1 }) }, refused('argument', /fraction/)],
  ]) {
    camera.setCollision(collision);
    assert.throws(() => camera.update(0.1), expected);
  }
  assert.equal(asked, 1);
  camera.setCollision(null);
  camera.update(0.1);
  near(camera.view.position.z, 3.2);
});

test('a callback may use another camera, and grow the memory', () => {
  const [camera, other] = [settled(), settled()];
  let size = memory().byteLength;
  other.setCollision({ sweep: () => null });
  camera.setCollision({
    sweep({ radius }) {
      other.update(0);
      if (size) new Bundle(exported + ' '.repeat(size)).dispose();
      size = 0;
      return radius > 0.05 ? { fraction: 0.5 } : null;
    },
  });
  camera.update(1);
  assert(camera.view.position.z < 2);
  near(other.view.position.z, 3.2);
});

test('a new export is eased into, and outlives its bundle', () => {
  const camera = settled();
  const longer = new Bundle(exported.replaceAll('-320', '-420'));
  camera.setBundle(longer, 1);
  longer.dispose();
  camera.update(0);
  near(camera.view.position.z, 3.2);
  camera.update(1);
  near(camera.view.position.z, 4.2);
});

test('simulate plays a recording as the game saw it', () => {
  const camera = settled();
  camera.startRecording('walk');
  for (let frame = 1; frame <= 60; ++frame) {
    camera.look({ mouseX: 9 }, 1 / 60);
    camera.setSubject({ position: { ...position, z: -frame / 30 }, rotation });
    camera.update(1 / 60);
  }
  writeFileSync(join(project, 'walk.json'), camera.stopRecording());
  const last = simulate(project, '--take', join(project, 'walk.json')).at(-1);
  near(last.x, -100 * camera.view.position.z, 0.01);
  near(last.y, 100 * camera.view.position.x, 0.01);
});

test('neither frames, errors nor forgotten objects use up memory', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const forgotten = [];
  const camera = settled();
  const size = memory().byteLength;
  for (let i = 0; i < 300; ++i) {
    camera.setControl('x'.repeat(size / 100), false);
    assert.throws(() => camera.setOverride('x'.repeat(size / 100), 5), refused('argument'));
  }
  assert.equal(memory().byteLength, size);

  const { Handle } = await import('../dist/native/handle.js');
  const remember = (value) => forgotten.push(value);
  void new Handle(1, remember);
  new Handle(2, remember).dispose();
  for (let i = 0; i < 1000 && forgotten.length < 2; ++i) {
    await new Promise(setImmediate);
    collect();
  }
  assert.deepEqual(forgotten, [2, 1]);
});
