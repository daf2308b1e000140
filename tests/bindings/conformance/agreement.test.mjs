// The calls that a take's keys and events do not stand for must give the same results in each binding as in C.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { call, callsOf } from './calls.mjs';
import { blockers, hosts, level, play, steps, take } from './hosts.mjs';
import { spaces } from './spaces.mjs';

/** What the game also does, by the frame of the take before which it does it. */
function extras(space) {
  const centimeters = (...lengths) => lengths.map((length) => length / space.unit);
  const request = (event) => call('request', [], JSON.stringify(event));
  return {
    5: [call('supply', [0])],
    8: [call('supply', [2])],
    11: [call('supply', [1])],
    60: [call('options', [1.2, 1, 0.8, 0.5, 0.3, 1.1, 0.5])],
    100: [call('offset', [...centimeters(30, -20, 10), 4, -3])],
    130: [call('noOffset', []), call('fovOffset', [7])],
    150: [call('lockFov', [41])],
    170: [call('lockFov', [0]), call('addModifier', [20, 0.4], 'zoom')],
    200: [call('save', [])],
    230: [call('restore', [])],
    260: [call('swap', [])],
    300: [call('removeModifier', [], 'zoom'), call('rebind', [], 'aim', 'Q'), call('control', [1], 'Q')],
    340: [call('control', [0], 'Q'), call('tag', [], 'Status.Stuned')],
    360: [call('stack', [0])],
    380: [call('stack', [1]), request({ shake: 'blast', scale: 2 })],
    480: [call('target', [...space.point([3000, -500, 120]), ...centimeters(90, 120), 2e6, 0, 0, 0, 1], 'car')],
    490: [call('protect', [], 'car')],
    520: [call('protect', []), call('interface', [], 'car')],
    540: [call('interface', [])],
    900: [request({ ignore: ['Pillar*'] })],
    1400: [call('shift', space.point([-500, 300, 20]))],
  };
}

/** Each update is followed by a report of all that the camera can tell. */
function script(space) {
  const more = extras(space);
  let frame = 0;
  const lines = callsOf(take, steps, space).trim().split('\n');
  return [
    call('waiting', [0]),
    call('mark', [], blockers),
    ...lines.flatMap((line) =>
      line.startsWith('update') ? [...(more[frame++] ?? []), line, call('report', [])] : line,
    ),
  ];
}

const [c, ...bindings] = hosts;
const results = (host, space, lines) => play(host, space, lines.join('\n') + '\n', level);

test('each of these calls makes a difference', () => {
  const lines = script(spaces.unity);
  const whole = results(c, spaces.unity, lines).join('\n');
  // Later calls need the first three, and going on with a clone must make no difference.
  const neutral = /^(save|target|addModifier|swap) /;
  for (const extra of Object.values(extras(spaces.unity))
    .flat()
    .filter((line) => !neutral.test(line)))
    assert(
      results(
        c,
        spaces.unity,
        lines.filter((line) => line !== extra),
      ).join('\n') !== whole,
      extra,
    );
  assert(
    results(
      c,
      spaces.unity,
      lines.filter((line) => !line.startsWith('swap')),
    ).join('\n') === whole,
  );
});

for (const host of bindings) {
  for (const name of host.spaces) {
    test(`${host.name} agrees with C in the space ${name}`, { skip: host.skip }, () => {
      const space = spaces[name];
      const [expected, actual] = [c, host].map((each) => results(each, space, script(space)));
      assert.equal(actual.length, expected.length);
      const isSame = (a, b) => a === b || Math.abs(Number(a) - Number(b)) <= 0.001 / space.unit;
      for (const [i, line] of expected.entries()) {
        const [wanted, words] = [line, actual[i]].map((text) => text.split(' '));
        assert(
          words.length === wanted.length && words.every((word, j) => isSame(word, wanted[j])),
          `${i}: ${actual[i]}\nis not ${line}`,
        );
      }
    });
  }
}
