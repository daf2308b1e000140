// The header's constants, in the order of their values.
import type * as Api from '../types.js';
import { choice } from './marshal.js';

export const status = choice<'ok' | Api.ErrorCode>(
  'ok',
  'handle',
  'argument',
  'name',
  'bundle',
  'full',
  'busy',
  'state',
);
export const space = choice<Api.Space>('unreal', 'unity', 'godot', 'gltf');
export const nameKind = choice<Api.NameKind>(
  'modes',
  'parameters',
  'outputs',
  'shakes',
  'modifiers',
  'actions',
  'contexts',
  'levels',
);
export const objectKind = choice<Api.ObjectKind>('world', 'character', 'blocker', 'ignored');
export const ease = choice<Api.Ease>('linear', 'in', 'out', 'inOut', 'smooth', 'root');
export const eventType = choice<Api.EventType>(
  'modeActivated',
  'modeDeactivated',
  'stateEntered',
  'actionPressed',
  'actionReleased',
  'targetReached',
  'zoneEntered',
  'zoneLeft',
);
export const lineKind = choice<Api.LineKind>('stage', 'feeler', 'blocked', 'nearPlane');
