import * as THREE from 'three';

const radius = 0.35;
/** In the corridor, the tunnel and the corner, among the pillars, over the landing, and in the open. */
const homes = [
  new THREE.Vector3(0, 1.6, -22),
  new THREE.Vector3(0, 0.8, -36),
  new THREE.Vector3(-11, 1.5, -31),
  new THREE.Vector3(-8, 1.8, -14),
  new THREE.Vector3(7, 3.2, -15),
  new THREE.Vector3(-2.5, 1.7, -7),
];

/** The balls to shoot. Each is a focus, so a project with lock-on can use it. */
export class Targets extends THREE.Group {
  total = homes.length;
  #camera;
  #time = 0;

  /** @param {import('jibarm').Camera} camera */
  constructor(camera) {
    super();
    this.#camera = camera;
    const geometry = new THREE.IcosahedronGeometry(radius, 1);
    const material = new THREE.MeshLambertMaterial({ color: 0xff4a3d, emissive: 0x701008, flatShading: true });
    for (const home of homes) {
      const ball = new THREE.Mesh(geometry, material);
      ball.castShadow = true;
      ball.userData.home = home;
      this.add(ball);
    }
  }

  /** @param {number} dt */
  update(dt) {
    this.#time += dt;
    for (const ball of this.children) {
      ball.position.copy(ball.userData.home).y += 0.1 * Math.sin(2 * this.#time + ball.id);
      ball.rotation.y = this.#time;
      this.#camera.setFocus({ object: ball.id, position: ball.position, radius });
    }
  }

  /**
   * @param {import('jibarm').View} view Shoots along its aim, which does not shake.
   * @param {THREE.Object3D} level
   */
  shoot({ aimOrigin, aimDirection }, level) {
    const caster = new THREE.Raycaster();
    caster.ray.origin.copy(aimOrigin);
    caster.ray.direction.copy(aimDirection);
    const struck = caster.intersectObjects([this, level])[0]?.object;
    if (struck?.parent !== this) return;
    this.remove(struck);
    this.#camera.removeFocus(struck.id);
  }
}
