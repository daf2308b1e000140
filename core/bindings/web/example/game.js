// A target range. The game moves the character; every decision about the camera comes from the export.
import { Camera, init, rotationToAngles } from 'jibarm';
import { applyView, DebugLines, MeshCollision } from 'jibarm/three';
import * as THREE from 'three';
import { Character } from './character.js';
import { Controls } from './controls.js';
import { fadeFigure, loadLevel, makeFigure, makeScene } from './scene.js';
import { Targets } from './targets.js';
import { downloadTake, followExports, linkIfAsked, loadCameras } from './tuning.js';

await init();
const { level, meshes } = await loadLevel();
export const camera = new Camera(await loadCameras());
camera.setCollision(new MeshCollision().add(level));

export const character = new Character(meshes);
export const targets = new Targets(camera);
export const eye = new THREE.PerspectiveCamera();
export const link = linkIfAsked(camera, notify);
const figure = makeFigure(0x2f6fe0);
const feelers = new DebugLines();
const scene = makeScene(level).add(figure, targets, feelers);

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;
const controls = new Controls(canvas);
const wishes = { crouch: false, jump: false };
let isRecording = false;
let noticeTimer = 0;
feelers.visible = false;

/**
 * @param {string} id
 * @param {string} text
 */
function show(id, text) {
  const element = document.getElementById(id);
  if (element) element.textContent = text;
}

/** @param {string} text */
function notify(text) {
  show('notice', text);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => show('notice', ''), 2000 + 40 * text.length);
}

function resize() {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight, false);
  if (innerWidth && innerHeight) camera.setAspect(THREE.MathUtils.clamp(innerWidth / innerHeight, 0.01, 100));
}

/** @param {string} control */
function useTool(control) {
  if (control === '1') camera.setDebug((feelers.visible = !feelers.visible));
  if (control !== '2') return;
  isRecording = !isRecording;
  if (isRecording) camera.startRecording('played');
  else downloadTake(camera.stopRecording());
}

/** @param {string} action */
function perform(action) {
  if (action === 'crouch') wishes.crouch = !wishes.crouch;
  if (action === 'jump') wishes.jump = true;
  if (action === 'fire') targets.shoot(camera.view, level);
}

/** @param {number} dt */
function moveCharacter(dt) {
  const direction = new THREE.Vector3().copy(camera.steer());
  const speed = camera.isHeld('walk') || camera.isHeld('aim') ? 2.2 : camera.isHeld('sprint') ? 6.5 : 4;
  const facing = camera.isHeld('aim') ? -THREE.MathUtils.degToRad(rotationToAngles(camera.aim).yaw) : undefined;
  character.move({ direction, speed, facing, ...wishes }, dt);
  wishes.jump = false;

  figure.position.copy(character.center);
  // Like a glTF model, the figure faces +Z.
  figure.rotation.y = character.heading + Math.PI;
  figure.scale.y = character.height / 1.8;
  camera.setParameter('stance', character.crouched ? 'crouch' : 'stand');
  camera.setSubject({
    position: figure.position,
    rotation: figure.quaternion,
    velocity: character.velocity,
    halfHeight: character.height / 2,
    onGround: character.grounded,
  });
}

/** @param {number} dt */
function frame(dt) {
  const { look, changes } = controls.take();
  camera.look(look, dt);
  for (const [control, down] of changes) camera.setControl(control, down);
  targets.update(dt);
  moveCharacter(dt);
  camera.update(dt);

  const { view } = camera;
  applyView(view, eye);
  fadeFigure(figure, view.subjectOpacity);
  if (feelers.visible) feelers.show(camera.debugLines);
  renderer.render(scene, eye);

  for (const { type, name } of camera.events) {
    if (type === 'actionPressed') perform(name);
    if (type === 'warning') notify(name);
  }
  for (const [control, down] of changes) if (down) useTool(control);
  const left = targets.children.length;
  show('score', left ? `${left} of ${targets.total} targets left` : 'You hit them all');
  show('mode', `Mode: ${camera.mode}${isRecording ? ', recording' : ''}${link?.isLinked ? ', linked' : ''}`);
}

addEventListener('resize', resize);
resize();
notify('Click to play; Esc lets go of the mouse');
void followExports(camera, notify);
let last = 0;
renderer.setAnimationLoop((now) => {
  frame(last ? Math.min((now - last) / 1000, 0.1) : 0);
  last = now;
});
