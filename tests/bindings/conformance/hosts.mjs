// The programs that play calls through each binding, on the conformance project.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runtimes } from '../support/csharp.mjs';
import { build, conformanceProject, root, run } from '../support/tools.mjs';
import { spaces } from './spaces.mjs';

// The native hosts load the level as the command line does, but do not lie beside its import program.
process.env.JIBARM_IMPORTER = join(build, 'bin/jibarm-import');

export const aspect = 2.1;
export const steps = [0.0161, 0.0173, 0.0069, 0.0334, 0.0158];
export const project = conformanceProject();
export const read = (file) => readFileSync(join(project, file), 'utf8');
export const take = JSON.parse(read('takes/course.json'));
export const blockers = JSON.parse(read('jibarm.json')).level.marks[0].pattern;
export const level = [join(project, 'levels/course.obj'), blockers];

export const hosts = [
  {
    name: 'C',
    spaces: Object.keys(spaces),
    run: (args, input) => run(join(build, 'tests/bindings/conformance/conformance_replay'), args, { input }),
  },
  ...runtimes.map((runtime) => ({
    name: `C# on ${runtime.name}`,
    skip: runtime.skip,
    spaces: ['unity', 'godot'],
    run: (args, input) => runtime.run(['replay', ...args], { input }),
  })),
  {
    name: 'WebAssembly',
    spaces: ['gltf'],
    run: (args, input) => run(process.execPath, [join(root, 'core/bindings/web/test/replay.js'), ...args], { input }),
  },
];

/** The lines that a host prints. */
export function play(host, space, calls, levelArguments) {
  const args = [join(project, 'export/cameras.json'), String(space.index), String(aspect), ...levelArguments];
  return host.run(args, calls).trimEnd().split('\n');
}
