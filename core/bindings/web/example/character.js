import { Box3, BufferGeometry, DoubleSide, Line3, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';

const radius = 0.4;
const standingHeight = 1.8;
const crouchedHeight = 1.3;
const stepHeight = 0.35;
const gravity = 14;
const jumpSpeed = 5.6;
const longestStep = 1 / 120;

/** @typedef {{ direction: Vector3, speed: number, facing?: number, crouch: boolean, jump: boolean }} Intent */

/** An upright capsule that hovers one step above its feet, so that stairs and slopes need no special case. */
export class Character {
  feet = new Vector3();
  velocity = new Vector3();
  /** Radians about +Y; 0 faces -Z. */
  heading = 0;
  crouched = false;
  grounded = false;
  #solids;

  /** @param {import('three').Mesh[]} meshes Triangle lists in world space, as an OBJ file gives them. */
  constructor(meshes) {
    const points = meshes.flatMap(({ geometry }) => {
      const positions = geometry.getAttribute('position');
      return Array.from({ length: positions.count }, (_, i) => new Vector3().fromBufferAttribute(positions, i));
    });
    this.#solids = new MeshBVH(new BufferGeometry().setFromPoints(points));
  }

  get height() {
    return this.crouched ? crouchedHeight : standingHeight;
  }

  get center() {
    return this.feet.clone().setY(this.feet.y + this.height / 2);
  }

  /**
   * @param {Intent} intent
   * @param {number} dt
   */
  move(intent, dt) {
    this.crouched =
      intent.crouch || (this.crouched && this.#distance(this.center, 1) < standingHeight - this.height / 2);
    if (intent.jump && this.grounded && !this.crouched) this.velocity.y = jumpSpeed;
    const steps = Math.ceil(dt / longestStep);
    for (let step = 0; step < steps; ++step) this.#step(intent, dt / steps);
  }

  /**
   * @param {Intent} intent
   * @param {number} dt
   */
  #step({ direction, speed, facing }, dt) {
    const wanted = direction.clone().multiplyScalar(this.crouched ? Math.min(speed, 2) : speed);
    this.velocity.lerp(wanted.setY(this.velocity.y), 1 - Math.exp(-(this.grounded ? 12 : 3) * dt));
    this.velocity.y -= gravity * dt;
    this.feet.addScaledVector(this.velocity, dt);
    this.#pushOut();

    const drop = this.#distance(this.center, -1) - this.height / 2;
    this.grounded = this.velocity.y <= 0 && drop <= (this.grounded ? stepHeight : 0);
    if (this.grounded) {
      this.feet.y -= drop;
      this.velocity.y = 0;
    }

    facing ??= direction.lengthSq() > 0 ? Math.atan2(-direction.x, -direction.z) : this.heading;
    const turn = Math.atan2(Math.sin(facing - this.heading), Math.cos(facing - this.heading));
    this.heading += turn * (1 - Math.exp(-14 * dt));
  }

  /**
   * How far the nearest surface is straight up (1) or down (-1).
   * @param {Vector3} from
   * @param {number} sign
   */
  #distance(from, sign) {
    return this.#solids.raycastFirst(new Ray(from, new Vector3(0, sign, 0)), DoubleSide)?.distance ?? Infinity;
  }

  #pushOut() {
    const axis = new Line3(this.feet.clone(), this.feet.clone());
    axis.start.y += stepHeight + radius;
    axis.end.y += this.height - radius;
    const reach = new Box3(axis.start.clone(), axis.end.clone()).expandByScalar(radius);
    const onTriangle = new Vector3();
    const away = new Vector3();
    this.#solids.shapecast({
      intersectsBounds: (box) => box.intersectsBox(reach),
      intersectsTriangle: (triangle) => {
        const depth = radius - triangle.closestPointToSegment(axis, onTriangle, away);
        if (depth <= 0) return;
        away.sub(onTriangle).normalize();
        for (const point of [this.feet, axis.start, axis.end]) point.addScaledVector(away, depth);
        this.velocity.addScaledVector(away, Math.max(0, -this.velocity.dot(away)));
      },
    });
  }
}
