// Turns a take into the calls that a game's loop would make, in that game's space. Each is a line of the call's name,
// two names or "-", and numbers. A host prints a line after each update: the mode, position, rotation, FOV and near.
import assert from 'node:assert/strict';

const slack = 1e-9;

/** One field of the keys: linear between those that name it, and held outside them. */
function track(keys, field) {
  const named = keys.filter((key) => key[field]);
  const span = (t) => {
    const next = named.findIndex((key) => key.t >= t + slack);
    return next > 0 ? [named[next - 1], named[next]] : [named.at(next), named.at(next)];
  };
  const slope = (t) => {
    const [from, to] = span(t);
    return from[field].map((value, i) => (from === to ? 0 : (to[field][i] - value) / (to.t - from.t)));
  };
  const at = (t) => span(t)[0][field].map((value, i) => value + slope(t)[i] * (t - span(t)[0].t));
  return { at, slope };
}

export const call = (name, numbers, first = '-', second = '-') =>
  [name, first, second, ...(numbers.length ? numbers : [0])].join(' ');

function eventCalls(event, space, objectOf) {
  const meanings = {
    set: (values) =>
      Object.entries(values).map(([name, value]) =>
        typeof value === 'string' ? call('choice', [], name, value) : call('parameter', [Number(value)], name),
      ),
    clear: (owner) => call('clear', [], owner),
    override: (mode) => call('override', [], event.owner, mode),
    shake: (shake) => call('shake', [event.scale ?? 1, ...space.point(event.at)], shake),
    lock: (target) => call('lock', [objectOf(target)]),
    roles: (roles) => Object.entries(roles).map(([role, target]) => call('role', [], role, target)),
    sequence: (sequence) => call('sequence', [], sequence),
    nextShot: () => call('nextShot', []),
    press: (action) => call('action', [1], action),
    release: (action) => call('action', [0], action),
  };
  for (const field of Object.keys(event))
    assert(field in meanings || ['t', 'owner', 'scale', 'at'].includes(field), field);
  return Object.entries(meanings).flatMap(([field, calls]) => (field in event ? calls(event[field]) : []));
}

/** @param {number[]} steps Frame times, used in a cycle. */
export function callsOf(take, steps, space) {
  const [position, rotation, control, look, mouse] = ['position', 'rotation', 'control', 'look', 'mouse'].map((field) =>
    track(take.keys, field),
  );
  const targets = Object.entries(take.targets);
  // These numbers stay clear of those of the level's objects.
  const objectOf = (name) => (name === 'player' ? 0 : 1e6 + targets.findIndex(([each]) => each === name));
  const events = [...take.events];
  const calls = [call('aim', space.rotation(control.at(0)))];

  const frame = (last, t) => {
    const counts = mouse.at(t).map((count, i) => count - mouse.at(last)[i]);
    if (t > last) calls.push(call('look', [...counts, ...look.at((last + t) / 2), t - last]));
    for (const [name, { keys, radius, halfHeight }] of targets) {
      const sphere = [...space.point(track(keys, 'position').at(t)), radius / space.unit];
      calls.push(call('focus', [...sphere, objectOf(name)]));
      if (!halfHeight) continue;
      const facing = space.subjectRotation(track(keys, 'rotation').at(t));
      calls.push(call('target', [...sphere, halfHeight / space.unit, objectOf(name), ...facing], name));
    }
    while (events[0]?.t <= t + slack) calls.push(...eventCalls(events.shift(), space, objectOf));
    const motion = [position.at(t), position.slope(t)].flatMap(space.point);
    calls.push(call('subject', [...motion, ...space.subjectRotation(rotation.at(t))]), call('update', [t - last]));
  };
  frame(0, 0);
  for (let i = 0, t = 0; t < take.duration; ++i) {
    const next = t + steps[i % steps.length];
    frame(t, (t = next >= take.duration - slack ? take.duration : next));
  }
  return calls.join('\n') + '\n';
}
