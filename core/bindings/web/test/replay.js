// The WebAssembly host of the conformance test: node replay.js BUNDLE SPACE ASPECT [LEVEL BLOCKER] < calls
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Bundle, Camera, init } from 'jibarm';
import { MeshCollision } from 'jibarm/three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

const [bundle, space, aspect, levelFile, blocker] = process.argv.slice(2);
await init();
const camera = new Camera(new Bundle(readFileSync(bundle)), { space: ['unreal', 'unity', 'godot', 'gltf'][space] });
camera.setAspect(Number(aspect));
if (levelFile) {
  const level = new OBJLoader().parse(readFileSync(levelFile, 'utf8'));
  camera.setCollision(new MeshCollision().add(level).add(level.getObjectByName(blocker), 'blocker'));
}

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
};

for await (const line of createInterface(process.stdin)) {
  const [call, first, second, ...numbers] = line.split(' ');
  calls[call](numbers.map(Number), first, second);
}
