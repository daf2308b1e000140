// Positions, lengths and rotations are in the camera's space, angles in degrees and times in seconds.
import type * as C from './native/generated.js';

export type {
  Angles,
  CameraEvent,
  Color,
  DebugLine,
  Ease,
  EventType,
  Fact,
  LineKind,
  Mark,
  ModifiedView,
  NameKind,
  NetworkReport,
  ObjectKind,
  Occluder,
  Override,
  PlayerOptions,
  Pyramid,
  Quat,
  Role,
  Share,
  Space,
  Stage,
  Sweep,
  Vec3,
  View,
} from './native/generated.js';

export type ErrorCode = Exclude<C.Status, 'ok'>;

/** A game gives these fields, and may leave the others to their defaults. */
type Given<T, Needed extends keyof T> = Pick<T, Needed> & Partial<T>;

export interface CameraOptions extends Partial<C.CameraOptions> {
  /** The default is `gltf`, the space of three.js. */
  space?: C.Space;
}

export interface Subject extends Given<Omit<C.Subject, 'hasEyeOffset'>, 'position'> {
  /** The first-person eye from the center, in world axes. The default follows the project's eye heights. */
  eyeOffset?: C.Vec3;
}

export type Focus = Given<C.Focus, 'object' | 'position'>;
export type Target = Given<C.Target, 'position'>;
export type Blend = Partial<C.Blend>;
/** By default, from clear to black in one second. */
export type Fade = Partial<C.Fade>;
export type Offset = Partial<C.Offset>;
export type ModifierOptions = Partial<C.ModifierOptions>;
export type Hit = Given<C.Hit, 'fraction'>;
export type Contact = Omit<Hit, 'fraction' | 'normal'>;

/** What a query counts. */
export interface Filter extends Pick<C.Filter, 'world' | 'characters'> {
  /** Objects to leave out, the subject's among them. */
  skipped: number[];
}

/**
 * The game's geometry, whose surfaces count from both sides. If a method throws, the camera's call finishes as in an
 * empty world and then throws the same value.
 */
export interface Collision {
  /** The first contact along the path. */
  sweep(sweep: C.Sweep, filter: Filter): Hit | null;
  /** Any surface that reaches into the pyramid. Without this, rays along its edges and across its base stand in. */
  overlap?(pyramid: C.Pyramid, filter: Filter): Contact | null;
}

/**
 * Each is called for every one of the game's modifiers whose strength is above 0, and changes its last argument. If one
 * throws, the camera's call finishes with no more callbacks and then throws the same value.
 */
export interface ModifierCallbacks {
  /** In an update, ahead of the guard. True skips the modifiers and shakes that come after. */
  modifyView?(modifier: string, strength: number, dt: number, view: C.ModifiedView): boolean | void;
  /** In a look. */
  modifyLook?(modifier: string, strength: number, turn: C.Angles): void;
}
