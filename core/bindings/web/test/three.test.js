import assert from 'node:assert/strict';
import { test } from 'node:test';
import { applyView, MeshCollision } from 'jibarm/three';
import * as THREE from 'three';

const everything = { world: true, characters: true, skipped: [] };
const point = (x, y, z) => new THREE.Vector3(x, y, z);
const near = (actual, expected) => assert(Math.abs(actual - expected) < 1e-7, `${actual} is not ${expected}`);
const cube = () => new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2));
const along = { from: point(10, 0, 0), to: point(0, 0, 0), radius: 0 };

test('a sphere stops where it is its radius from a moved and stretched box', () => {
  const mesh = cube();
  const collision = new MeshCollision().add(mesh);
  const random = (low, high) => THREE.MathUtils.lerp(low, high, THREE.MathUtils.seededRandom());
  const anywhere = () => point(random(-6, 6), random(-6, 6), random(-6, 6));
  THREE.MathUtils.seededRandom(1);
  let hits = 0;
  for (let i = 0; i < 1000; ++i) {
    mesh.position.copy(anywhere()).divideScalar(4);
    mesh.rotation.setFromVector3(anywhere());
    mesh.scale.set(random(0.1, 3), random(0.1, 3), random(0.1, 3));
    mesh.updateMatrixWorld();
    const box = new THREE.Box3(mesh.scale.clone().negate(), mesh.scale.clone());
    const sweep = { from: anywhere(), to: anywhere(), radius: i % 4 ? random(0, 1) : 0 };
    const gapAt = (fraction) => {
      const center = sweep.from.clone().lerp(sweep.to, fraction).sub(mesh.position);
      return box.distanceToPoint(center.applyQuaternion(mesh.quaternion.clone().invert())) - sweep.radius;
    };
    if (gapAt(0) <= 0) continue;
    const hit = collision.sweep(sweep, everything);
    if (hit) near(gapAt(hit.fraction), 0);
    for (let part = 0; part < 1; part += 0.02) assert(gapAt(part * (hit?.fraction ?? 1)) > 0);
    hits += Number(hit !== null);
  }
  assert(hits > 100);
});

test('a sphere that starts on a surface is stopped only when it goes in', () => {
  const collision = new MeshCollision().add(cube());
  const fraction = (x, to) => collision.sweep({ from: point(x, 0, 0), to, radius: 0.5 }, everything)?.fraction;
  assert.equal(fraction(1.5, point(5, 0, 0)), undefined);
  assert.equal(fraction(1.5, point(0, 0, 0)), 0);
  assert.equal(fraction(1.2, point(1.2, 0, 0)), 0);
});

test('kinds, filters, instances and removal count', () => {
  const [wall, crowd] = [cube(), new THREE.InstancedMesh(cube().geometry, undefined, 2)];
  crowd.setMatrixAt(1, new THREE.Matrix4().makeTranslation(4, 0, 0));
  crowd.name = 'Crowd';
  const collision = new MeshCollision().add(wall).add(crowd, 'character');
  const hit = collision.sweep(along, everything);
  near(hit.fraction, 0.5);
  near(hit.normal.x, 1);
  assert.deepEqual([hit.kind, hit.object, hit.name], ['character', crowd.id, 'Crowd']);
  near(collision.sweep(along, { ...everything, characters: false }).fraction, 0.9);
  assert.equal(collision.sweep(along, { ...everything, skipped: [wall.id, crowd.id] }), null);
  assert.equal(collision.remove(crowd).add(wall, 'ignored').sweep(along, everything), null);
});

test('a pyramid finds a speck that touches none of its faces', () => {
  const speck = new THREE.Mesh(new THREE.BoxGeometry(0.01, 0.01, 0.01));
  const collision = new MeshCollision().add(speck);
  const base = [point(-1, -1, -1), point(1, -1, -1), point(1, 1, -1), point(-1, 1, -1)];
  for (const [x, inside] of [
    [0.4, true],
    [0.6, false],
  ]) {
    speck.position.set(x, 0, -0.5);
    speck.updateMatrixWorld();
    assert.equal(collision.overlap({ apex: point(0, 0, 0), base }, everything) !== null, inside);
  }
});

test("the edge of a view's picture is the edge of the screen", () => {
  const rotation = { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 };
  const view = {
    position: point(1, 2, 3),
    rotation,
    nearDistance: 0.1,
    farDistance: 99,
    verticalFov: 90,
    aspect: 2,
    orthoSize: 5,
  };
  for (const camera of [new THREE.PerspectiveCamera(), new THREE.OrthographicCamera()]) {
    applyView(view, camera);
    camera.updateMatrixWorld();
    const corner = point(1 - 5, 2 + 5, 3 - 10).project(camera);
    near(corner.x, 1);
    near(corner.y, 1);
  }
});

test('a shift slides the picture and is taken back, and an orthographic view may see behind itself', () => {
  const pose = { position: point(0, 0, 0), rotation: { x: 0, y: 0, z: 0, w: 1 } };
  const view = { ...pose, nearDistance: 0.1, farDistance: 9, verticalFov: 90, aspect: 2, orthoSize: 5 };
  const [deep, flat] = [new THREE.PerspectiveCamera(), new THREE.OrthographicCamera()];
  for (const camera of [deep, flat]) {
    applyView({ ...view, shiftX: 0.2, shiftY: 0.1, focusDistance: 3 }, camera);
    near(point(0, 0, -5).project(camera).x, -0.4);
    near(point(0, 0, -5).project(camera).y, -0.2);
    applyView(view, camera);
    near(point(10, 0, -5).project(camera).x, 1);
  }
  assert.equal(deep.focus, 3);
  applyView({ ...view, nearDistance: -4 }, flat);
  near(point(0, 0, 4).project(flat).z, -1);
});
