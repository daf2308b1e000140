// Each engine's conventions, written apart from the runtime's own conversions so that they test them.

const radians = (degrees) => (degrees * Math.PI) / 180;
const degrees = (angle) => (angle * 180) / Math.PI;
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/** The quaternion that turns one axis toward another. */
function turn(from, to, angle) {
  return [...cross(from, to).map((part) => part * Math.sin(radians(angle) / 2)), Math.cos(radians(angle) / 2)];
}

function multiply(p, q) {
  const vector = cross(p, q).map((part, i) => part + p[3] * q[i] + q[3] * p[i]);
  return [...vector, p[3] * q[3] - p[0] * q[0] - p[1] * q[1] - p[2] * q[2]];
}

/** Degrees between two rotations. */
export function angleBetween(p, q) {
  const [x, y, z, w] = multiply(p, [-q[0], -q[1], -q[2], q[3]]);
  return degrees(2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w)));
}

function space(index, unit, [forward, right, up], { subjectTurn = 0, horizontalFov = false } = {}) {
  const rotation = ([pitch, yaw, roll]) =>
    [turn(forward, right, yaw), turn(forward, up, pitch), turn(up, right, roll)].reduce(multiply);
  return {
    index,
    /** In centimeters. */
    unit,
    point: ([x, y, z]) => forward.map((_, i) => (x * forward[i] + y * right[i] + z * up[i]) / unit),
    rotation,
    subjectRotation: (angles) => multiply(rotation(angles), turn(forward, right, subjectTurn)),
    /** From the horizontal angle at 16:9, for a lens that keeps its vertical angle. */
    fov: (fov, aspect) => degrees(2 * Math.atan((Math.tan(radians(fov) / 2) * (horizontalFov ? aspect : 1) * 9) / 16)),
  };
}

const [x, y, z, minusZ] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [0, 0, -1],
];

export const spaces = {
  unreal: space(0, 1, [x, y, z], { horizontalFov: true }),
  unity: space(1, 100, [z, x, y]),
  godot: space(2, 100, [minusZ, x, y]),
  gltf: space(3, 100, [minusZ, x, y], { subjectTurn: 180 }),
};
