import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Bundle, Camera, init, rotationFromAngles, rotationToAngles, version } from 'jibarm';
import { camel } from '../../generator/header.mjs';
import { checkLayouts, functionsBeyond } from '../../../../tests/bindings/support/header.mjs';
import { conformanceProject, jibarm, simulate } from '../../../../tests/bindings/support/tools.mjs';
import * as native from '../dist/native/generated.js';
import { memory } from '../dist/native/module.js';
import { MockSocket } from './sockets.js';

const project = conformanceProject();
const exported = readFileSync(join(project, 'export/cameras.json'), 'utf8');
const refused = (code, message = /./) => ({ name: 'JibarmError', code, message });
const near = (actual, expected, tolerance = 1e-6) =>
  assert(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
const position = { x: 0, y: 0.9, z: 0 };
const rotation = { x: 0, y: 1, z: 0, w: 0 };

// Notes which of the module's functions the tests call.
const called = new Set();
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...values) => {
  const { exports } = await instantiate(...values);
  const noted = ([name, each]) => [
    name,
    name.startsWith('jibarm_') ? (...values) => (called.add(name), each(...values)) : each,
  ];
  return { exports: Object.fromEntries(Object.entries(exports).map(noted)) };
};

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

const namesOf = (camera, wanted) => camera.events.filter(({ type }) => type === wanted).map(({ name }) => name);
const raise = { modifyView: (_name, strength, _dt, view) => void (view.position.y += strength) };

/** Stops every thick sphere halfway. */
const wall = {
  name: 'wall',
  sweep({ radius }, { skipped }) {
    this.skipped = skipped;
    return radius > 0.05 && !skipped.includes(9) ? { fraction: 0.5, object: 9, name: this.name } : null;
  },
};

test('the version is that of the package and the command line', () => {
  assert.equal(version(), JSON.parse(readFileSync(new URL('../package.json', import.meta.url))).version);
  assert(jibarm('--version').includes(version()));
});

test('the module imports no more than the loader gives', () => {
  const module = new WebAssembly.Module(readFileSync(new URL('../dist/jibarm.wasm', import.meta.url)));
  for (const { name } of WebAssembly.Module.imports(module))
    assert.match(name, /^(host(Sweep|Overlap|ModifyView|ModifyLook)|fd_(close|seek|write))$/);
});

test('every struct is laid out as the C compiler has it', () => {
  const layoutOf = (type) => [native[camel(type)].size, ...native[camel(type)].offsets];
  checkLayouts(layoutOf, `clang-${process.env.JIBARM_CLANG ?? 22}`, '--target=wasm32', '-ffreestanding');
});

test('a bundle lists its names, warnings and errors', () => {
  assert.deepEqual(bundle.names('shakes'), ['blast']);
  assert.deepEqual(bundle.choices('stance'), ['stand', 'crouch']);
  assert.deepEqual([bundle.names('tags'), bundle.names('modeTags')], [['Status.Stunned'], ['Camera.Aim']]);
  assert.deepEqual([bundle.mark('Pillar3'), bundle.mark('Pillar2')], ['cameraOnly', 'none']);
  assert.throws(() => bundle.mark('Pillar3', 'moon'), refused('name', /moon/));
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

test('a mode follows a socket until it is cleared', () => {
  const mode = { id: 'bones', pivot: { anchor: 'center', sockets: ['head'] }, arm: { offset: [-300, 0, 0] } };
  const boned = new Bundle(JSON.stringify({ kind: 'mode', version: 1, ...mode }));
  assert.deepEqual(boned.names('sockets'), ['head']);
  const camera = new Camera(boned);
  camera.setSubject({ position, rotation });
  camera.setSocket('head', { x: 0.2, y: 1.7, z: 0 });
  camera.update(0.1);
  near(camera.view.position.x, 0.2);
  near(camera.view.position.y, 1.7);
  camera.clearSocket('head');
  camera.update(0.1);
  near(camera.view.position.y, 0.9);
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

test('a sequence shows its roles, sends its cues and ends', () => {
  const camera = settled();
  assert.deepEqual([bundle.names('sequences'), bundle.names('roles').sort()], [['talk'], ['listener', 'speaker']]);
  assert.throws(() => camera.playSequence('talk'), refused('name', /speaker/));
  camera.setTarget('guide', { position: { ...position, z: -2 }, radius: 0.4, halfHeight: 0.9 });
  camera.playSequence('talk', { speaker: 'guide' });
  camera.update(0.1);
  assert.deepEqual([camera.sequence, namesOf(camera, 'shotStarted')], ['talk', ['pair']]);
  camera.nextShot();
  camera.update(0.1);
  near(camera.view.focalLength, 50);
  near(camera.view.aperture, 2);
  near(camera.view.shiftX, 0.1);
  camera.skipSequence();
  camera.update(0.1);
  assert.deepEqual([namesOf(camera, 'cue'), namesOf(camera, 'sequenceEnded')], [['line'], ['talk']]);
  camera.playSequence('talk', { speaker: 'guide' });
  camera.stopSequence();
  camera.update(0.1);
  assert.deepEqual([camera.sequence, namesOf(camera, 'cue')], ['', []]);
});

test('overrides and actions end, and the view outlasts its subject', () => {
  const camera = settled();
  camera.setOverride('cover', 'left');
  camera.setAction('aim', true);
  camera.update(1);
  assert.equal(camera.mode, 'aim');
  camera.setAction('aim', false);
  camera.clearOverride('cover');
  camera.update(100);
  assert.equal(camera.mode, 'follow');
  camera.setSubject({ position: { ...position, x: 5 }, rotation });
  camera.clearSubject();
  camera.update(1);
  near(camera.view.position.x, 0.6);
});

test('the aspect and reduced motion reach the view', () => {
  const camera = settled();
  camera.setAspect(1);
  camera.playShake('blast');
  const full = camera.clone();
  camera.setReducedMotion(true);
  camera.update(0.23);
  full.update(0.23);
  near(camera.view.horizontalFov, camera.view.verticalFov);
  near(rotationToAngles(camera.view.rotation).roll / rotationToAngles(full.view.rotation).roll, 0.2);
});

test('requests show in the overrides, the stack and the events', () => {
  const camera = settled();
  camera.request({ override: 'left', owner: 'tür' });
  camera.rebind('character', 'aim', 'Q');
  camera.setControl('Q', true);
  camera.addTag('Status.Stuned');
  camera.update(0.1);
  assert.deepEqual(camera.overrides, [
    { owner: 'tür', mode: 'left', fromAction: false },
    { owner: 'aim', mode: 'aim', fromAction: true },
  ]);
  assert.deepEqual([camera.stack[0].mode, camera.stack.at(-1).mode], ['aim', 'follow']);
  near(
    camera.stack.reduce((sum, { share }) => sum + share, 0),
    1,
  );
  assert.match(namesOf(camera, 'warning').join(), /Stuned/);
  assert.throws(() => camera.request('{"shake": "blst"}'), refused('name', /blst/));
});

test('a copy rolls back', () => {
  const camera = settled();
  camera.playShake('blast');
  const saved = camera.clone();
  const play = () => (camera.look({ mouseX: 90 }, 0.1), camera.update(0.1), camera.view);
  const first = play();
  assert.notDeepEqual(play(), first);
  camera.copyFrom(saved);
  assert.deepEqual(play(), first);
  saved.dispose();
  for (const source of [saved, bundle, null]) assert.throws(() => camera.copyFrom(source), refused('handle'));
});

test('a clone keeps its callbacks, whichever goes first', () => {
  for (const keepsClone of [true, false]) {
    const camera = settled();
    camera.setCollision(wall);
    camera.setModifierCallbacks(raise);
    camera.addModifier('raise');
    const [kept, gone] = keepsClone ? [camera.clone(), camera] : [camera, camera.clone()];
    gone.setCollision(null);
    gone.setModifierCallbacks(null);
    gone.dispose();
    kept.update(1);
    assert(kept.view.position.z < 2 && kept.view.position.y > 2);
  }
});

test('start-up waits for what the role needs', () => {
  const camera = settled({ waitForPlayer: true, role: 'authority' });
  camera.supply('controller');
  camera.update(0.1);
  assert.deepEqual([camera.stages, camera.mode], [{ coordinator: 'dataAvailable', player: 'spawned' }, '']);
  camera.supply('player');
  camera.update(0.1);
  assert.deepEqual([camera.stages, camera.mode], [{ coordinator: 'ready', player: 'ready' }, 'follow']);
  assert(namesOf(camera, 'stageReached').includes('player/ready'));
  assert.equal(camera.networkReport, null);
});

test("the player's options scale the look and the lens", () => {
  const camera = settled();
  camera.setPlayerOptions({ mouseX: 2, invertMouseX: true });
  camera.setPlayerOptions({ fovScale: 0.5 });
  camera.look({ mouseX: 100 }, 0);
  camera.update(1);
  near(rotationToAngles(camera.aim).yaw, -14);
  near(camera.view.horizontalFov, 39);
  const { mouseX, mouseY, invertMouseX, lookDeadZone } = camera.playerOptions;
  assert.deepEqual([mouseX, mouseY, invertMouseX, lookDeadZone], [2, 1, true, -1]);
  assert.throws(() => camera.setPlayerOptions({ fovScale: 9 }), refused('argument'));
});

test('offsets and locks change the view', () => {
  const camera = settled();
  camera.setOffset({ forward: 1, right: 0.5, fov: 2 });
  camera.addFovOffset(5);
  camera.update(0.1);
  near(camera.view.position.x, 1.1);
  near(camera.view.position.z, 2.2);
  near(camera.view.horizontalFov, 85);
  camera.setOffset(null);
  camera.lockFov(30);
  camera.update(0.1);
  near(camera.view.fov, 30);
  near(camera.previousView.position.z, 2.2);
  camera.lockFov(null);
  camera.update(0.1);
  near(camera.view.horizontalFov, 78);
  near(camera.view.position.z, 3.2);
});

test('the origin shifts, the stack stops and an interface cuts', () => {
  const camera = settled();
  camera.shiftOrigin({ x: 100, y: 0, z: 0 });
  near(camera.view.position.x, 100.6);
  camera.setStackEnabled(false);
  camera.setSubject({ position, rotation });
  camera.update(1);
  near(camera.view.position.x, 100.6);
  camera.setStackEnabled(true);
  camera.update(0.1);
  camera.playShake('blast');
  camera.update(0.23);
  assert(!camera.view.cut && Math.abs(camera.view.position.x - 0.6) > 1e-3);
  near(camera.view.aimOrigin.x, 0.6);
  near(camera.view.aimDirection.z, -1);
  camera.setTarget('menu', { position: { x: 7, y: 8, z: 9 } });
  camera.setInterface('menu');
  camera.update(0.1);
  near(camera.view.position.y, 8);
  assert(camera.view.cut);
  camera.setInterface(null);
  camera.update(5);
  near(camera.view.position.x, 0.6);
});

test('collision heeds protected bodies and ignored names', () => {
  const camera = settled();
  const hedge = { ...wall };
  camera.setCollision(hedge);
  camera.setTarget('car', { position, radius: 1, halfHeight: 1, object: 4 });
  camera.protect('car');
  camera.request({ ignore: ['Büsch*'] });
  camera.update(1);
  assert(hedge.skipped.includes(4) && camera.view.position.z < 3);
  camera.protect(null);
  hedge.name = 'Büsche';
  camera.update(100);
  near(camera.view.position.z, 3.2);
});

test('what hides the subject fades out, and comes back', () => {
  const camera = settled();
  assert.deepEqual(camera.occluders, []);
  camera.setCollision({
    sweep: (_sweep, { skipped }) => (skipped.includes(9) ? null : { fraction: 0.5, object: 9, name: 'hedge' }),
  });
  camera.request({ ignore: ['hedge'] });
  camera.update(0.1);
  const [{ opacity }] = camera.occluders;
  assert(opacity > 0 && opacity < 1);
  camera.update(1);
  assert.deepEqual(camera.occluders, [{ object: 9, opacity: 0 }]);
  camera.setCollision(null);
  camera.update(1);
  assert.deepEqual(camera.occluders, []);
});

test("the view stands on the subject's up", () => {
  const camera = settled();
  camera.setSubject({ position, rotation, up: { x: 2, y: 0, z: 0 } });
  camera.update(0.1);
  assert(camera.view.up.x < 0.5);
  camera.update(5);
  near(camera.view.up.x, 1);
  assert.equal(camera.view.underwater, false);
});

test('the check of collision says what is wrong', () => {
  const camera = settled();
  camera.setCollision({ sweep: () => null });
  assert.match(camera.checkCollision(), /^error: .*\[no-floor\]\n$/);
});

test('the subject fades out when the camera is close', () => {
  const camera = settled();
  assert.equal(camera.view.subjectOpacity, 1);
  camera.setTarget('inside', { position });
  camera.setInterface('inside');
  camera.update(1);
  assert.equal(camera.view.subjectOpacity, 0);
});

test("the game's modifiers change the view and the look", () => {
  const camera = settled();
  const height = camera.view.position.y;
  camera.setModifierCallbacks({ ...raise, modifyLook: (name, _strength, turn) => (turn.yaw *= name.length) });
  camera.addModifier('raise', { priority: 3, exclusive: true, timeIn: 2 });
  camera.update(1);
  near(camera.view.position.y, height + 0.5);
  camera.look({ mouseX: 100 }, 0);
  near(rotationToAngles(camera.aim).yaw, 35);
  assert.throws(() => camera.addModifier('rival', { priority: 3, exclusive: true }), refused('state'));
  assert.throws(() => camera.addModifier('rival', { priority: 0.5 }), refused('argument', /^priority: /));
  camera.removeModifier('raise');
  camera.update(1);
  near(camera.view.position.y, height);
});

test("a modifier's error is thrown after the call, and changes nothing", () => {
  const camera = settled();
  const failure = new Error('the recoil is broken');
  camera.setModifierCallbacks({
    modifyView: (_name, _strength, _dt, view) => ((view.fov = 10), assert.fail(failure)),
    modifyLook: () => assert.fail(failure),
  });
  camera.addModifier('broken');
  assert.throws(() => camera.update(0.1), failure);
  near(camera.view.horizontalFov, 78);
  assert.throws(() => camera.look({ mouseX: 100 }, 0), failure);
  near(rotationToAngles(camera.aim).yaw, 7);
});

test('a network report unpacks elsewhere', () => {
  const camera = settled();
  camera.aim = rotationFromAngles({ pitch: 10, yaw: -90, roll: 0 });
  camera.update(5); // The view lags behind the turn, and then settles.
  camera.update(5);
  assert.equal(namesOf(camera, 'networkReport').length, 1);
  const report = camera.networkReport;
  near(report.position.x, camera.view.position.x, 0.01);
  const seen = rotationToAngles(settled({ space: 'unreal' }).unpackRotation(report.rotation), { space: 'unreal' });
  near(seen.pitch, 10, 0.01);
  near(seen.yaw, -90, 0.01);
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
  assert(before.cut);
  assert.deepEqual(camera.view, { ...before, cut: false });
  camera.setOverride('a', 'aim');
  assert.throws(() => camera.setOverride('b', 'aim'), refused('full'));
  assert.equal(native.statusText('full'), 'capacity used up');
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

test('simulate plays a recording, and the recent play, as the game saw them', () => {
  const camera = settled();
  camera.setLevel(null);
  camera.setAspect(2.1);
  camera.setModifierCallbacks({ ...raise, modifyLook: (_name, strength, turn) => (turn.yaw *= 1 + strength) });
  camera.addModifier('raise', { timeIn: 1 });
  camera.keepRecent(0.5);
  const views = [];
  for (let frame = 1; frame <= 120; ++frame) {
    if (frame === 31) camera.startRecording('walk');
    const dt = frame % 3 ? 0.011 : 0.029;
    camera.look({ mouseX: 9 }, dt);
    camera.setSubject({ position: { ...position, z: -frame / 30 }, rotation });
    camera.update(dt);
    views.push(camera.view);
  }
  const replayed = (take) => {
    writeFileSync(join(project, 'walk.json'), take);
    const rows = simulate(project, '--take', join(project, 'walk.json'), '--no-level').slice(1);
    for (const [i, { position }] of views.slice(-rows.length).entries()) {
      const { x, y, z } = rows[i];
      near(Math.hypot(x + 100 * position.z, y - 100 * position.x, z - 100 * position.y), 0, 0.001);
    }
    return rows;
  };
  assert.equal(replayed(camera.stopRecording()).length, 90);
  const { t } = replayed(camera.recent('fault')).at(-1);
  assert(t >= 0.45 && t < 1.5, `${t} seconds were kept`);
});

test('a link tunes the camera, holds back from a stalled editor, and outlives it', (context) => {
  globalThis.WebSocket = MockSocket;
  const timers = [];
  context.mock.method(globalThis, 'setTimeout', (later) => timers.push(later));
  const retried = () => (timers.pop()(), MockSocket.made.at(-1).accept());
  const camera = settled();
  const [problems, shakes] = [[], []];
  assert.throws(() => camera.link({ name: 5 }), refused('argument'));
  const link = camera.link({
    name: 'Player 1',
    onProblem: (problem) => problems.push(problem),
    onBundle: (taken) => shakes.push(...taken.names('shakes')),
  });
  MockSocket.made[0].onerror();
  const socket = retried();
  assert.equal(socket.address, 'ws://127.0.0.1:47474');
  assert.match(socket.sent[0], /^H.*"Player 1"/);
  socket.say(`B\x01\0\0\0${exported.replaceAll('"blast"', '"boom"')}`);
  socket.say('R{"override": "aim"}');
  camera.update(0.1);
  assert.deepEqual([link.isLinked, shakes, camera.mode], [true, ['boom'], 'aim']);
  assert.deepEqual(new Set(socket.sent.map(([type]) => type)), new Set('HTP'));

  const { length } = socket.sent;
  socket.bufferedAmount = 1 << 20;
  camera.update(0.1);
  assert.equal(socket.sent.length, length);
  socket.bufferedAmount = 0;
  camera.update(0.1);
  assert(socket.sent.length > length);

  socket.onclose();
  for (let i = 0; i < 2; ++i) retried().say('Xit is full');
  camera.update(0.1);
  assert.deepEqual(
    [link.isLinked, problems, camera.overrides],
    [false, ['the editor refused the link: it is full'], []],
  );
  camera.playShake('boom');
  const last = retried();
  camera.dispose();
  assert.deepEqual([last.readyState, timers], [3, []]);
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

test('the tests above call every function of jibarm.h', () => assert.deepEqual(functionsBeyond(called), []));
