// The C host must print the same with jibarm.dll under Wine as on Linux. cmake/windows/run starts this.
import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build, root, run, temporaryFolder } from '../support/tools.mjs';
import { callsOf } from './calls.mjs';
import { play, steps, take } from './hosts.mjs';
import { spaces } from './spaces.mjs';

// The two C libraries round sines differently.
const tolerance = 1e-6;
const dll = join(root, 'build/windows-runtime/lib/jibarm.dll');
const folder = temporaryFolder();
const ceiling = ['220', '-'];

function compile(compiler, name, ...libraries) {
  const sources = ['Replay.c', 'Ceiling.c'].map((file) => join(root, 'tests/bindings/conformance', file));
  run(compiler, ['-I', join(root, 'core/bindings/c/include'), ...sources, ...libraries, '-o', join(folder, name)]);
  return join(folder, name);
}

const native = compile('cc', 'replay', join(build, 'lib/libjibarm.so'), `-Wl,-rpath,${join(build, 'lib')}`);
const foreign = compile('x86_64-w64-mingw32-gcc-posix', 'replay.exe', dll);
copyFileSync(dll, join(folder, 'jibarm.dll'));
const linux = { run: (args, input) => run(native, args, { input }) };
const windows = { run: (args, input) => run('wine', [foreign, ...args], { input }) };

function trace(host, levelArguments) {
  const lines = play(host, spaces.unreal, callsOf(take, steps, spaces.unreal), levelArguments);
  return lines.map((line) => line.trimEnd().split(' '));
}

/** For each frame, the largest difference in any of its numbers. */
function differences(expected, actual) {
  assert.equal(actual.length, expected.length);
  return expected.map(([mode, ...numbers], frame) =>
    actual[frame][0] === mode ? Math.max(...numbers.map((n, i) => Math.abs(n - actual[frame][i + 1]))) : Infinity,
  );
}

test('the DLL needs only what Windows has', () => {
  const imports = run('x86_64-w64-mingw32-objdump', ['-p', dll]).match(/(?<=DLL Name: ).*/g);
  assert.deepEqual(imports.sort(), ['KERNEL32.dll', 'msvcrt.dll']);
});

test('the DLL gives the trace that Linux does', (context) => {
  const expected = trace(linux, ceiling);
  const blocked = differences(expected, trace(linux, [])).filter((difference) => difference > 10);
  assert(blocked.length >= 100, 'the ceiling must be in the way');
  const worst = Math.max(...differences(expected, trace(windows, ceiling)));
  context.diagnostic(`at most ${worst.toExponential(1)} in ${expected.length} frames, ${blocked.length} blocked`);
  assert(worst <= tolerance);
});
