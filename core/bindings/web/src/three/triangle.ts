import { type Triangle, Vector3 } from 'three';

/** A ray is a sphere of this radius, so that rounding cannot carry it between two triangles. */
const rayRadius = 1e-8;
/** A sphere that an earlier sweep stopped on a surface is not inside it, whichever way that was rounded. */
const touchTolerance = 1e-10;
const maxSteps = 64;

const center = new Vector3();
const closest = new Vector3();

export class Touch {
  fraction = 0;
  /** How deep the sphere is at its start; 0 when it starts free. */
  depth = 0;
  readonly normal = new Vector3();
}

/**
 * The first touch of a sphere that moves from `from` by `path`. Its distance to a triangle is a convex function of
 * time, so Newton's method comes up to the touch from before it, and a face takes a single step.
 */
export function sweepSphere(triangle: Triangle, from: Vector3, path: Vector3, radius: number, touch: Touch): boolean {
  radius = Math.max(radius, rayRadius);
  touch.fraction = touch.depth = 0;
  for (let step = 0; step < maxSteps && touch.fraction <= 1; ++step) {
    center.copy(from).addScaledVector(path, touch.fraction);
    touch.normal.subVectors(center, triangle.closestPointToPoint(center, closest));
    const distance = touch.normal.length();
    const gap = distance - radius;
    if (distance > touchTolerance) touch.normal.divideScalar(distance);
    else triangle.getNormal(touch.normal);

    if (step === 0 && gap < -touchTolerance) {
      touch.depth = -gap;
      return true;
    }
    const approach = -path.dot(touch.normal);
    if (gap <= touchTolerance) return step > 0 || approach > 0;
    if (!(approach > 0)) return false;
    touch.fraction += gap / approach;
  }
  return false;
}

/** The apex, then the corners of the base in order. */
export type PyramidPoints = readonly [Vector3, Vector3, Vector3, Vector3, Vector3];

const axis = new Vector3();
const corners = [new Vector3(), new Vector3(), new Vector3()] as const;
const sides = [new Vector3(), new Vector3(), new Vector3()] as const;
const slant = new Vector3();
const rim = new Vector3();

/** Two convex solids are apart exactly when a face's normal, or the cross of two edges, separates them. */
export function reachesInto(triangle: Triangle, pyramid: PyramidPoints): boolean {
  corners[0].copy(triangle.a);
  corners[1].copy(triangle.b);
  corners[2].copy(triangle.c);
  sides[0].subVectors(triangle.b, triangle.a);
  sides[1].subVectors(triangle.c, triangle.b);
  sides[2].subVectors(triangle.a, triangle.c);
  slant.subVectors(pyramid[3], pyramid[1]);
  rim.subVectors(pyramid[4], pyramid[2]);
  if (separates(sides[0], sides[1], pyramid) || separates(slant, rim, pyramid)) return false;

  let previous = pyramid[4];
  for (const corner of pyramid) {
    if (corner === pyramid[0]) continue;
    slant.subVectors(corner, pyramid[0]);
    rim.subVectors(corner, previous);
    previous = corner;
    if (separates(slant, rim, pyramid)) return false;
    for (const side of sides) {
      if (separates(side, slant, pyramid) || separates(side, rim, pyramid)) return false;
    }
  }
  return true;
}

function separates(first: Vector3, second: Vector3, pyramid: PyramidPoints): boolean {
  axis.crossVectors(first, second);
  return lowest(corners, 1) > -lowest(pyramid, -1) || lowest(pyramid, 1) > -lowest(corners, -1);
}

function lowest(points: readonly Vector3[], sign: number): number {
  let least = Infinity;
  for (const point of points) least = Math.min(least, sign * point.dot(axis));
  return least;
}
