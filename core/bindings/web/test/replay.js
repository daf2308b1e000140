// The WebAssembly host of the conformance test: node replay.js BUNDLE SPACE ASPECT [LEVEL BLOCKER] < calls
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Bundle, Camera, init } from 'jibarm';
import { MeshCollision } from 'jibarm/three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { eventType, fact, mark, role, space as spaces, stage } from '../dist/native/generated.js';

const [bundleFile, space, aspect, levelFile, blocker] = process.argv.slice(2);
await init();
const bundle = new Bundle(readFileSync(bundleFile));
const level = levelFile && new OBJLoader().parse(readFileSync(levelFile, 'utf8'));
let camera, saved;

function create(options) {
  camera = new Camera(bundle, { space: spaces.names[space], ...options });
  camera.setAspect(Number(aspect));
  if (level) camera.setCollision(new MeshCollision().add(level).add(level.getObjectByName(blocker), 'blocker'));
  camera.setModifierCallbacks({
    modifyView(modifier, strength, dt, view) {
      view.fov -= strength * modifier.length;
      view.position.y += dt;
      return strength === 1;
    },
    modifyLook: (modifier, strength, turn) => (turn.yaw *= 1 - strength / modifier.length),
  });
}

function report() {
  const { view, stages, networkReport: sent } = camera;
  const words = [
    [Number(view.cut), stage.pass(stages.coordinator), stage.pass(stages.player)],
    [view.aimOrigin, view.aimDirection, camera.previousView.position].map(Object.values),
    sent ? [sent.rotation, camera.unpackRotation(sent.rotation).y, Object.values(sent.position)] : [],
    camera.stack.map(({ mode, share }) => [mode, share]),
    camera.overrides.map(({ owner, mode, fromAction }) => [owner, mode, Number(fromAction)]),
    camera.events.map(({ type, name }) => [eventType.pass(type), name]),
  ];
  console.log(words.flat(2).join(' '));
}

const nameOrNull = (name) => (name === '-' ? null : name);
const vector = ([x, y, z]) => ({ x, y, z });
const quaternion = ([x, y, z, w]) => ({ x, y, z, w });
const calls = {
  aim: (n) => (camera.aim = quaternion(n)),
  look: ([mouseX, mouseY, stickX, stickY, dt]) => camera.look({ mouseX, mouseY, stickX, stickY }, dt),
  subject: (n) =>
    camera.setSubject({ position: vector(n), velocity: vector(n.slice(3)), rotation: quaternion(n.slice(6)) }),
  focus: (n) => camera.setFocus({ position: vector(n), radius: n[3], object: n[4] }),
  lock: ([object]) => (camera.lock = object || null),
  parameter: ([value], name) => camera.setParameter(name, value),
  choice: (_, name, value) => camera.setParameter(name, value),
  override: (_, owner, mode) => camera.setOverride(owner, mode),
  clear: (_, owner) => camera.clearOverride(owner),
  shake: ([scale, ...origin], name) => camera.playShake(name, { scale, origin: vector(origin) }),
  action: ([held], name) => camera.setAction(name, held !== 0),
  update([dt]) {
    camera.update(dt);
    const { position: p, rotation: q, fov, nearDistance } = camera.view;
    console.log([camera.mode, p.x, p.y, p.z, q.x, q.y, q.z, q.w, fov, nearDistance].join(' '));
  },
  waiting: ([index]) => create({ waitForPlayer: true, role: role.names[index] }),
  supply: ([index]) => camera.supply(fact.names[index]),
  request: (_, json) => camera.request(JSON.parse(json)),
  save: () => (saved = camera.clone()),
  restore: () => camera.copyFrom(saved),
  swap() {
    const original = camera;
    camera = original.clone();
    original.dispose();
  },
  options: ([mouseX, inverts, stickX, aiming, lookDeadZone, fovScale, shakeScale]) =>
    camera.setPlayerOptions({
      mouseX,
      invertMouseY: inverts !== 0,
      stickX,
      aiming,
      lookDeadZone,
      fovScale,
      shakeScale,
    }),
  shift: (n) => camera.shiftOrigin(vector(n)),
  rebind: (_, action, control) => camera.rebind('character', action, control),
  control: ([down], name) => camera.setControl(name, down !== 0),
  tag: (_, tag) => camera.addTag(tag),
  stack: ([enabled]) => camera.setStackEnabled(enabled !== 0),
  offset: ([forward, right, up, yaw, fov]) =>
    camera.setOffset({ forward, right, up, turn: { pitch: 0, yaw, roll: 0 }, fov }),
  noOffset: () => camera.setOffset(null),
  fovOffset: ([fov]) => camera.addFovOffset(fov),
  lockFov: ([fov]) => camera.lockFov(fov || null),
  addModifier: ([priority, timeIn], name) => camera.addModifier(name, { priority, timeIn }),
  removeModifier: (_, name) => camera.removeModifier(name),
  target: (n, name) =>
    camera.setTarget(name, {
      position: vector(n),
      radius: n[3],
      halfHeight: n[4],
      object: n[5],
      rotation: quaternion(n.slice(6)),
    }),
  role: (_, name, target) => camera.bindRole(name, target),
  sequence: (_, name) => camera.playSequence(name),
  nextShot: () => camera.nextShot(),
  interface: (_, name) => camera.setInterface(nameOrNull(name)),
  protect: (_, name) => camera.protect(nameOrNull(name)),
  mark: (_, object) => console.log(mark.pass(bundle.mark(object))),
  report,
};

create();
for await (const line of createInterface(process.stdin)) {
  const [call, first, second, ...numbers] = line.split(' ');
  calls[call](numbers.map(Number), first, second);
}
