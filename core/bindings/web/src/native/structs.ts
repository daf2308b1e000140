// The header's structs, with their fields in its order.
import type * as Api from '../types.js';
import { bool, double, four, objectId, pointer, type Struct, struct, text, uint32 } from './marshal.js';
import * as enums from './enums.js';

export const vec3 = struct<Api.Vec3>('vec3', { x: double, y: double, z: double });
export const quat = struct<Api.Quat>('quat', { x: double, y: double, z: double, w: double });
export const angles = struct<Api.Angles>('angles', { pitch: double, yaw: double, roll: double });
export const color = struct<Api.Color>('color', { r: double, g: double, b: double });

export const cameraOptions = struct<Api.CameraOptions>('camera_options', {
  size: uint32,
  space: enums.space,
  maxOverrides: uint32,
  maxShakes: uint32,
  maxFades: uint32,
  maxEvents: uint32,
  maxFocuses: uint32,
  reserved: uint32,
  levelOrigin: vec3,
  levelYaw: double,
});

export const filter = struct<{ world: boolean; characters: boolean; skippedCount: number; skipped: number }>('filter', {
  world: bool,
  characters: bool,
  skippedCount: uint32,
  reserved: uint32,
  skipped: pointer,
});

export const sweep = struct<Api.Sweep>('sweep', { from: vec3, to: vec3, radius: double });
export const pyramid = struct<Api.Pyramid>('pyramid', { apex: vec3, base: four(vec3) });

export const hit = struct<Partial<Api.Hit>>('hit', {
  size: uint32,
  kind: enums.objectKind,
  object: objectId,
  fraction: double,
  normal: vec3,
});

const subjectFields = struct<Api.Subject & { hasEyeOffset?: boolean }>('subject', {
  size: uint32,
  onGround: bool,
  position: vec3,
  rotation: quat,
  velocity: vec3,
  radius: double,
  halfHeight: double,
  object: objectId,
  platform: objectId,
  platformPosition: vec3,
  platformRotation: quat,
  eyeOffset: vec3,
  hasEyeOffset: bool,
  reserved: uint32,
});

export const subject: Struct<Api.Subject> = {
  ...subjectFields,
  write(address, value) {
    subjectFields.write(address, value);
    if (value.eyeOffset) subjectFields.write(address, { position: value.position, hasEyeOffset: true });
  },
};

export const focus = struct<Api.Focus>('focus', {
  size: uint32,
  reserved: uint32,
  object: objectId,
  position: vec3,
  radius: double,
  weight: double,
});

export const target = struct<Api.Target>('target', {
  size: uint32,
  teleported: bool,
  position: vec3,
  rotation: quat,
  fov: double,
});

export const blend = struct<Api.Blend>('blend', {
  size: uint32,
  shape: enums.ease,
  time: double,
  exponent: double,
  lock: bool,
  preBlended: bool,
});

export const fade = struct<Api.Fade>('fade', {
  size: uint32,
  hold: bool,
  from: double,
  to: double,
  time: double,
  color,
  audio: bool,
  reserved: uint32,
});

export const view = struct<Api.View>('view', {
  size: uint32,
  orthographic: bool,
  position: vec3,
  rotation: quat,
  forward: vec3,
  right: vec3,
  up: vec3,
  fov: double,
  horizontalFov: double,
  verticalFov: double,
  aspect: double,
  nearDistance: double,
  farDistance: double,
  orthoSize: double,
  postProcess: double,
  fadeColor: color,
  fadeOpacity: double,
  volume: double,
  colorScale: color,
  hideSubject: bool,
  cramped: bool,
});

export const event = struct<Api.CameraEvent>('event', { type: enums.eventType, reserved: uint32, name: text });
export const line = struct<Api.DebugLine>('line', { from: vec3, to: vec3, kind: enums.lineKind, color: uint32 });
