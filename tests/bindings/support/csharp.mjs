// Runs the C# test program on Mono, and on .NET, for which core/bindings/run builds it where there is an SDK.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { build, root, run, temporaryFolder } from './tools.mjs';

process.env.LD_LIBRARY_PATH = join(build, 'lib');

/** The binding keeps to C# 7.2, which Mono's compiler knows. */
export function compileWithMono(...args) {
  run('mcs', [
    '-langversion:7.2',
    '-warn:4',
    '-warnaserror',
    '-optimize',
    `-recurse:${root}/core/bindings/csharp/*.cs`,
    ...args,
  ]);
}

let monoProgram;

function runWithMono(args, options) {
  if (!monoProgram) {
    const program = join(temporaryFolder(), 'Tests.exe');
    compileWithMono(`-out:${program}`, join(root, 'tests/bindings/csharp/*.cs'));
    monoProgram = program;
  }
  return run('mono', [monoProgram, ...args], options);
}

export const runtimes = [
  { name: 'Mono', skip: false, run: runWithMono },
  {
    name: '.NET',
    skip: spawnSync('dotnet', ['--list-sdks']).stdout?.length > 0 ? false : 'there is no .NET SDK',
    run: (args, options) => run('dotnet', [join(root, 'build/csharp/bin/Tests/release/Tests.dll'), ...args], options),
  },
];
