// One take, replayed through each binding, must give the views that `jibarm simulate` gives.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { simulate } from '../support/tools.mjs';
import { callsOf } from './calls.mjs';
import { aspect, blockers, hosts, level, play, project, read, steps, take } from './hosts.mjs';
import { angleBetween, spaces } from './spaces.mjs';

const tolerance = 0.001; // Centimeters, and degrees.

writeFileSync(join(project, 'steps.txt'), steps.join('\n'));
const expected = simulate(
  project,
  ...['--take', take.id, '--aspect', String(aspect)],
  ...['--frame-times', join(project, 'steps.txt'), '--explain', join(project, 'why.jsonl')],
);

/** How far each of a host's frames is from the expected one. */
function differences(host, space, levelArguments) {
  const lines = play(host, space, callsOf(take, steps, space), levelArguments);
  assert.equal(lines.length, expected.length);
  return expected.map(({ t, x, y, z, pitch, yaw, roll, fov, near, mode }, frame) => {
    const [shownMode, ...rest] = lines[frame].split(' ');
    const numbers = rest.map(Number);
    return {
      t,
      sameMode: shownMode === mode,
      position: Math.hypot(...space.point([x, y, z]).map((part, i) => part - numbers[i])) * space.unit,
      rotation: angleBetween(space.rotation([pitch, yaw, roll]), numbers.slice(3, 7)),
      fov: Math.abs(space.fov(fov, aspect) - numbers[7]),
      near: Math.abs(near - numbers[8] * space.unit),
    };
  });
}

test('the take uses what it is meant to', (context) => {
  const frames = read('why.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const moves = (stage) => (frame) => Math.hypot(...frame.moved[stage]) > 1;
  const isIn = (mode) => (frame) => frame.modes[mode] > 0.5;
  const features = {
    'walls pull the arm in': moves('collision'),
    'the guard moves the eye': moves('guard'),
    'a blocker is met': (frame) => frame.hits.some(({ object }) => object === blockers),
    'a shake moves the eye': moves('modifiers'),
    'the pivot lags': moves('lag'),
    'modes blend': (frame) => Object.values(frame.modes).some((share) => share > 0.1 && share < 0.9),
    'a parameter is set': (frame) => frame.parameters.zoom > 0,
    'the graph picks a mode': isIn('left'),
    'an action picks a mode': isIn('aim'),
    'a zone picks a mode': isIn('corridor'),
    'a lock picks a mode': isIn('duel'),
    'a sequence shows two roles': isIn('pair'),
    'it goes on to a shot by the way that one faces': isIn('close'),
    'the player looks around': (frame, i) =>
      i > 0 && frame.modes.follow === 1 && frame.control[1] !== frames[i - 1].control[1],
  };
  for (const [feature, isShown] of Object.entries(features)) {
    const count = frames.filter(isShown).length;
    context.diagnostic(`${feature}: ${count} of ${frames.length} frames`);
    assert(count >= 10, feature);
  }
});

for (const host of hosts) {
  for (const name of host.spaces) {
    test(`${host.name} matches simulate in the space ${name}`, { skip: host.skip }, (context) => {
      const frames = differences(host, spaces[name], level);
      for (const frame of frames) {
        const error = Math.max(frame.position, frame.rotation, frame.fov, frame.near);
        assert(frame.sameMode && error <= tolerance, JSON.stringify(frame));
      }
      const worst = (part) => Math.max(...frames.map((frame) => frame[part])).toExponential(1);
      context.diagnostic(`at most ${worst('position')} cm and ${worst('rotation')} degrees`);
    });
  }

  test(`${host.name} is far off without the collision`, { skip: host.skip }, (context) => {
    const frames = differences(host, spaces[host.spaces[0]], []);
    const count = frames.filter(({ position }) => position > 50).length;
    context.diagnostic(`${count} frames are more than 50 cm off`);
    assert(count >= 100);
  });
}
