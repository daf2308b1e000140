// Times a frame of the shooter template, as a three.js game would play it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Bundle, Camera, init } from 'jibarm';
import { MeshCollision } from 'jibarm/three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { newProject } from '../../../../tests/bindings/support/tools.mjs';

const wasm = readFileSync(new URL('../dist/jibarm.wasm', import.meta.url));
await init(wasm);
const project = newProject('shooter');
const read = (file) => readFileSync(join(project, file), 'utf8');
const bundle = new Bundle(read('export/cameras.json'), 'cameras.json');

/** The best of five passes down the sample level's corridor. */
function microsecondsAFrame(collision) {
  const [frames, dt] = [4000, 1 / 60];
  const camera = new Camera(bundle);
  if (collision) camera.setCollision(collision);
  const passes = Array.from({ length: 5 }, () => {
    const start = performance.now();
    for (let frame = 0; frame < frames; ++frame) {
      camera.look({ mouseX: 3, mouseY: 0 }, dt);
      camera.setSubject({ position: { x: 0, y: 0.9, z: -20.5 + 4 * Math.sin(frame * dt) } });
      camera.update(dt);
      if (!Number.isFinite(camera.view.position.x)) throw new Error('the view is not finite');
    }
    return ((performance.now() - start) * 1000) / frames;
  });
  return Math.min(...passes).toPrecision(3);
}

const level = new MeshCollision().add(new OBJLoader().parse(read('levels/course.obj')));
const kilobytes = (bytes) => Math.round(bytes.length / 1000);
console.log(`| Measure | Result |
|---|---|
| jibarm.wasm | ${kilobytes(wasm)} kB, or ${kilobytes(gzipSync(wasm))} kB with gzip |
| A frame in an empty world | ${microsecondsAFrame(null)} µs |
| A frame in the sample's corridor, with MeshCollision | ${microsecondsAFrame(level)} µs |`);
