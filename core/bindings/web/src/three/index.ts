import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
  type OrthographicCamera,
  type PerspectiveCamera,
} from 'three';
import type { DebugLine, View } from '../types.js';

export { MeshCollision } from './collision.js';

// A view offset that the game has set is not ours to clear.
const shifted = new WeakSet<PerspectiveCamera | OrthographicCamera>();

/** Gives a three.js camera, which must have no transformed parent, the pose and lens of a view. */
export function applyView(view: View, camera: PerspectiveCamera | OrthographicCamera): void {
  const { x, y, z, w } = view.rotation;
  camera.position.copy(view.position);
  camera.quaternion.set(x, y, z, w);
  camera.near = view.nearDistance;
  camera.far = view.farDistance;
  if ('isPerspectiveCamera' in camera) {
    camera.fov = view.verticalFov;
    camera.aspect = view.aspect;
    if (view.focusDistance > 0) camera.focus = view.focusDistance;
  } else {
    camera.top = view.orthoSize;
    camera.bottom = -view.orthoSize;
    camera.right = view.orthoSize * view.aspect;
    camera.left = -camera.right;
  }
  if (view.shiftX || view.shiftY) {
    camera.setViewOffset(view.aspect, 1, view.shiftX * view.aspect, -view.shiftY, view.aspect, 1);
    shifted.add(camera);
  } else if (shifted.delete(camera)) {
    camera.clearViewOffset();
  }
  camera.updateProjectionMatrix();
}

/** Draws a camera's `debugLines`. */
export class DebugLines extends LineSegments {
  constructor() {
    super(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true, depthTest: false }));
    this.frustumCulled = false;
  }

  show(lines: readonly DebugLine[]): void {
    const positions = lines.flatMap(({ from, to }) => [from.x, from.y, from.z, to.x, to.y, to.z]);
    const colors = lines.map(({ color }) => new Color(color)).flatMap((color) => [...color, ...color]);
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(positions, 3))
      .setAttribute('color', new Float32BufferAttribute(colors, 3));
  }
}
