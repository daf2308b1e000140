// Positions, lengths and rotations are in the camera's space, angles in degrees and times in seconds.

/** `gltf` is the space of three.js: meters and Y up, with cameras that face -Z and subjects that face +Z. */
export type Space = 'unreal' | 'unity' | 'godot' | 'gltf';

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export interface Quat extends Vec3 {
  w: number;
}

/** The same in every space: positive pitch looks up, yaw turns right, and roll lowers the right side. */
export interface Angles {
  pitch: number;
  yaw: number;
  roll: number;
}

export interface Color {
  r: number;
  g: number;
  b: number;
}

export type NameKind = 'modes' | 'parameters' | 'outputs' | 'shakes' | 'modifiers' | 'actions' | 'contexts' | 'levels';

export interface CameraOptions {
  /** The default is `gltf`. */
  space?: Space;
  /** 16. One more is an error. */
  maxOverrides?: number;
  /** 16. One more drops the weakest. */
  maxShakes?: number;
  /** 8, for each state machine. One more merges the oldest two. */
  maxFades?: number;
  /** 256, for each update. More are dropped. */
  maxEvents?: number;
  /** 64, counting those that are fading out. One more is an error. */
  maxFocuses?: number;
  /** Where the game has put the origin of the designer's level. */
  levelOrigin?: Vec3;
  /** How far the game has turned that level to the right. */
  levelYaw?: number;
}

/** A `blocker` stops the camera only when it is not in front of the subject; it passes through what is `ignored`. */
export type ObjectKind = 'world' | 'character' | 'blocker' | 'ignored';

/** What a query counts. */
export interface Filter {
  /** Blockers too. */
  world: boolean;
  characters: boolean;
  /** Objects to leave out, the subject's among them. */
  skipped: number[];
}

/** A sphere's path. A radius of 0 is a ray, and the path may be empty. */
export interface Sweep {
  from: Vec3;
  to: Vec3;
  radius: number;
}

/** The solid between an eye and its near rectangle, whose corners are in order around it. */
export interface Pyramid {
  apex: Vec3;
  base: [Vec3, Vec3, Vec3, Vec3];
}

export interface Contact {
  /** The default is `world`. */
  kind?: ObjectKind;
  /** The game's own whole number for it. */
  object?: number;
}

export interface Hit extends Contact {
  /** How much of the path the sphere traveled; 0 if it touches at its start. */
  fraction: number;
  /** From the surface toward the sphere. */
  normal?: Vec3;
}

/**
 * The game's geometry, whose surfaces count from both sides. If a method throws, the camera's call finishes as in an
 * empty world and then throws the same value.
 */
export interface Collision {
  /** The first contact along the path. */
  sweep(sweep: Sweep, filter: Filter): Hit | null;
  /** Any surface that reaches into the pyramid. Without this, rays along its edges and across its base stand in. */
  overlap?(pyramid: Pyramid, filter: Filter): Contact | null;
}

/** What the camera follows: an upright capsule. */
export interface Subject {
  /** The capsule's center, not its feet. */
  position: Vec3;
  rotation?: Quat;
  /** Gives the parameter `speed`. */
  velocity?: Vec3;
  /** The default is true. */
  onGround?: boolean;
  /** The default is the project's. */
  radius?: number;
  /** As it is now, crouched or not. The default is the project's standing one. */
  halfHeight?: number;
  /** Its number in collision, which queries then skip. */
  object?: number;
  /** Any whole number above 0 for the moving thing that it stands on. */
  platform?: number;
  platformPosition?: Vec3;
  platformRotation?: Quat;
  /** The first-person eye from the center, in world axes. The default follows the project's eye heights. */
  eyeOffset?: Vec3;
}

/** Something that can be locked on to, or framed together with the subject. */
export interface Focus {
  /** Any whole number above 0. If it is the thing's number in collision, its own body does not hide it. */
  object: number;
  position: Vec3;
  radius?: number;
  /** From 0 to 1000. Above 0 it is in the framed group; by default it can only be locked on to. */
  weight?: number;
}

/** Something other than the player to look through. */
export interface Target {
  position: Vec3;
  rotation?: Quat;
  /** It jumped here, so a mode that films it starts settled. */
  teleported?: boolean;
  /** As a camera, at the present aspect. The default is 90 degrees across a 16:9 screen. */
  fov?: number;
}

export type Ease = 'linear' | 'in' | 'out' | 'inOut' | 'smooth' | 'root';

export interface Blend {
  /** The default is 0, which cuts. */
  time?: number;
  /** The default is `smooth`. */
  shape?: Ease;
  /** The default is 2. */
  exponent?: number;
  /** Freeze the outgoing view. */
  lock?: boolean;
  /** The target animates the change itself: show it at once, and finish after the time. */
  preBlended?: boolean;
}

/** By default, from clear to black in one second. */
export interface Fade {
  from?: number;
  to?: number;
  time?: number;
  color?: Color;
  /** Stay at the end, rather than vanish. */
  hold?: boolean;
  /** Lower the volume as the opacity rises. */
  audio?: boolean;
}

export interface View {
  position: Vec3;
  rotation: Quat;
  forward: Vec3;
  right: Vec3;
  up: Vec3;
  /** Whichever of the next two the space's cameras take: vertical, except in `unreal`. */
  fov: number;
  horizontalFov: number;
  verticalFov: number;
  /** The viewport's, unless the mode locks its own and so needs bars. */
  aspect: number;
  nearDistance: number;
  farDistance: number;
  orthographic: boolean;
  /** In `gltf`, half the height. */
  orthoSize: number;
  /** A weight for the game's own use. */
  postProcess: number;
  fadeColor: Color;
  fadeOpacity: number;
  volume: number;
  colorScale: Color;
  /** The camera is too close to draw the subject. */
  hideSubject: boolean;
  /** The near distance was shortened to fit. */
  cramped: boolean;
}

export type EventType =
  | 'modeActivated'
  | 'modeDeactivated'
  | 'stateEntered'
  | 'actionPressed'
  | 'actionReleased'
  | 'targetReached'
  | 'zoneEntered'
  | 'zoneLeft';

export interface CameraEvent {
  type: EventType;
  /** A state's is "layer/state/substate". */
  name: string;
}

export type LineKind = 'stage' | 'feeler' | 'blocked' | 'nearPlane';

export interface DebugLine {
  from: Vec3;
  to: Vec3;
  kind: LineKind;
  /** 0xRRGGBB */
  color: number;
}

export type ErrorCode = 'handle' | 'argument' | 'name' | 'bundle' | 'full' | 'busy' | 'state';
