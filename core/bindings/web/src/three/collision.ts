import { Box3, type BufferGeometry, InstancedMesh, Matrix4, Mesh, type Object3D, Triangle, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { Collision, Contact, Filter, Hit, ObjectKind, Pyramid, Sweep } from '../types.js';
import { type PyramidPoints, reachesInto, sweepSphere, Touch } from './triangle.js';

/** Covers the rounding of bounds to single precision. */
const searchMargin = 1e-3;

const reach = new Box3();
const localReach = new Box3();
const world = new Triangle();
const touch = new Touch();
const placement = new Matrix4();

/** One mesh, or one instance of it, where it now stands. */
class Solid {
  readonly #toWorld = new Matrix4().multiplyScalar(NaN);
  readonly #toLocal = new Matrix4();
  readonly #localBounds = new Box3();
  readonly #bounds = new Box3();

  constructor(
    readonly mesh: Mesh,
    readonly kind: ObjectKind,
    private readonly tree: MeshBVH,
    private readonly instance: number,
  ) {
    tree.getBoundingBox(this.#localBounds);
  }

  /** Visits the triangles near `reach`, in world space, until one gives true. */
  some(visit: (triangle: Triangle) => boolean): boolean {
    this.#follow();
    if (!this.#bounds.intersectsBox(reach)) return false;
    localReach.copy(reach).applyMatrix4(this.#toLocal);
    return this.tree.shapecast({
      intersectsBounds: (box) => box.intersectsBox(localReach),
      intersectsTriangle: (triangle) => {
        world.copy(triangle);
        for (const corner of [world.a, world.b, world.c]) corner.applyMatrix4(this.#toWorld);
        return world.getArea() > 0 && visit(world);
      },
    });
  }

  #follow(): void {
    let matrix = this.mesh.matrixWorld;
    if (this.mesh instanceof InstancedMesh) {
      this.mesh.getMatrixAt(this.instance, placement);
      matrix = placement.premultiply(matrix);
    }
    if (matrix.equals(this.#toWorld)) return;
    this.#toWorld.copy(matrix);
    this.#toLocal.copy(matrix).invert();
    this.#bounds.copy(this.#localBounds).applyMatrix4(matrix);
  }
}

/**
 * Collision against three.js meshes, with the same results as the editor's. A hit has its mesh's `id` and `name`.
 * Meshes may move, by their `matrixWorld`, but not change shape.
 */
export class MeshCollision implements Collision {
  #solids: Solid[] = [];
  readonly #trees = new WeakMap<BufferGeometry, MeshBVH>();

  /** Adds every mesh in and below an object, or changes their kind. */
  add(object: Object3D, kind: ObjectKind = 'world'): this {
    this.remove(object);
    object.updateWorldMatrix(true, true);
    object.traverse((child) => {
      if (!(child instanceof Mesh)) return;
      const mesh = child as Mesh;
      if (!mesh.geometry.hasAttribute('position')) return;
      const tree = this.#trees.get(mesh.geometry) ?? new MeshBVH(mesh.geometry, { indirect: true });
      this.#trees.set(mesh.geometry, tree);
      const instances = mesh instanceof InstancedMesh ? mesh.count : 1;
      for (let instance = 0; instance < instances; ++instance) this.#solids.push(new Solid(mesh, kind, tree, instance));
    });
    return this;
  }

  remove(object: Object3D): this {
    const removed = new Set<Object3D>();
    object.traverse((child) => removed.add(child));
    this.#solids = this.#solids.filter(({ mesh }) => !removed.has(mesh));
    return this;
  }

  sweep({ from, to, radius }: Sweep, filter: Filter): Hit | null {
    const start = new Vector3().copy(from);
    const path = new Vector3().subVectors(to, from);
    reach.setFromPoints([start, new Vector3().copy(to)]).expandByScalar(radius + searchMargin);
    let first: Hit | null = null;
    // Of the surfaces that the sphere starts in, the deepest comes first.
    let earliest = Infinity;
    for (const solid of this.#solids) {
      if (!counts(solid, filter)) continue;
      solid.some((triangle) => {
        if (sweepSphere(triangle, start, path, radius, touch) && touch.fraction - touch.depth < earliest) {
          earliest = touch.fraction - touch.depth;
          first = { ...contactWith(solid), fraction: touch.fraction, normal: touch.normal.clone() };
        }
        return false;
      });
    }
    return first;
  }

  overlap({ apex, base }: Pyramid, filter: Filter): Contact | null {
    const points = [apex, ...base].map((point) => new Vector3().copy(point));
    reach.setFromPoints(points).expandByScalar(searchMargin);
    const touches = (triangle: Triangle) => reachesInto(triangle, points as unknown as PyramidPoints);
    const solid = this.#solids.find((each) => counts(each, filter) && each.some(touches));
    return solid ? contactWith(solid) : null;
  }
}

function counts({ mesh, kind }: Solid, filter: Filter): boolean {
  if (kind === 'ignored') return false;
  return (kind === 'character' ? filter.characters : filter.world) && !filter.skipped.includes(mesh.id);
}

function contactWith({ mesh, kind }: Solid): Contact {
  return { kind, object: mesh.id, name: mesh.name };
}
