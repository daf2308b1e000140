// The header's functions.
import { command, list, query } from './bind.js';
import { nameKind, space } from './enums.js';
import { bool, byPointer, bytes, double, objectId, optional, pointer, text, uint32 } from './marshal.js';
import {
  angles,
  blend,
  cameraOptions,
  color,
  event,
  fade,
  focus,
  line,
  quat,
  subject,
  target,
  vec3,
  view,
} from './structs.js';

const bundle = { ...pointer, c: 'bundle*' };
const camera = { ...pointer, c: 'camera*' };

export const rotationFromAngles = query('rotation_from_angles', quat, space, bool, byPointer(angles));
export const rotationToAngles = query('rotation_to_angles', angles, space, bool, byPointer(quat));

export const loadBundle = query('bundle_load', bundle, bytes, uint32, optional(text));
export const destroyBundle = command('bundle_destroy', bundle);
export const getWarnings = query('bundle_get_warnings', text, bundle);
export const getNames = list('bundle_get_names', text, bundle, nameKind);

export const createCamera = query('camera_create', camera, bundle, byPointer(cameraOptions));
export const destroyCamera = command('camera_destroy', camera);
export const setBundle = command('camera_set_bundle', camera, bundle, double);
export const setLevel = command('camera_set_level', camera, optional(text));
export const setAspect = command('camera_set_aspect', camera, double);
export const setReducedMotion = command('camera_set_reduced_motion', camera, bool);
export const setCollision = command('camera_set_collision', camera, pointer, pointer, pointer);

export const setSubject = command('camera_set_subject', camera, byPointer(subject));
export const teleport = command('camera_teleport', camera, byPointer(subject), bool);
export const clearSubject = command('camera_clear_subject', camera);

export const look = command('camera_look', camera, double, double, double, double, double);
export const setAim = command('camera_set_aim', camera, byPointer(quat));
export const getAim = query('camera_get_aim', quat, camera);
export const steer = query('camera_steer', vec3, camera, double, double);
export const setAction = command('camera_set_action', camera, text, bool);
export const getAction = query('camera_get_action', bool, camera, text);
export const setControl = command('camera_set_control', camera, text, bool);
export const setContext = command('camera_set_context', camera, text, bool);

export const setParameter = command('camera_set_parameter', camera, text, double);
export const getParameter = query('camera_get_parameter', double, camera, text);
export const setChoice = command('camera_set_choice', camera, text, text);
export const addTag = command('camera_add_tag', camera, text);
export const removeTag = command('camera_remove_tag', camera, text);
export const setOverride = command('camera_set_override', camera, text, text);
export const clearOverride = command('camera_clear_override', camera, text);
export const playShake = command('camera_play_shake', camera, text, double, optional(byPointer(vec3)));
export const stopShake = command('camera_stop_shake', camera, text, bool);
export const startModifier = command('camera_start_modifier', camera, text);
export const stopModifier = command('camera_stop_modifier', camera, text, bool);

export const setFocus = command('camera_set_focus', camera, byPointer(focus));
export const removeFocus = command('camera_remove_focus', camera, objectId);
export const setLock = command('camera_set_lock', camera, objectId);
export const getLock = query('camera_get_lock', objectId, camera);

export const setTarget = command('camera_set_target', camera, text, byPointer(target), optional(text));
export const removeTarget = command('camera_remove_target', camera, text);
export const lookThrough = command('camera_look_through', camera, text, optional(byPointer(blend)));

export const startFade = command('camera_start_fade', camera, byPointer(fade));
export const stopFade = command('camera_stop_fade', camera);
export const setColorScale = command('camera_set_color_scale', camera, byPointer(color), double);

export const update = command('camera_update', camera, double);
export const getView = query('camera_get_view', view, camera);
export const getMode = query('camera_get_mode', text, camera);
export const getTagShare = query('camera_get_tag_share', double, camera, text);
export const getOutput = query('camera_get_output', double, camera, text);
export const getEvents = list('camera_get_events', event, camera);
export const setDebug = command('camera_set_debug', camera, bool);
export const getDebugLines = list('camera_get_debug_lines', line, camera);

export const startRecording = command('camera_start_recording', camera, text);
export const stopRecording = query('camera_stop_recording', text, camera);
