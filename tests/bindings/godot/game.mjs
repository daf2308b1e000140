import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newProject, root, simulate, temporaryFolder } from '../support/tools.mjs';

export const engine = join(root, 'build/godot');
export const physicsEngines = ['GodotPhysics3D', 'Jolt Physics'];

/** Gives what Godot printed. A script's error does not change its exit status. */
export function runEngine(program, args, options = {}) {
  const result = spawnSync(program, args, { encoding: 'utf8', timeout: 300_000, ...options });
  const output = result.stdout + result.stderr;
  assert.equal(result.status, 0, `${result.error ?? result.signal}\n${output}`);
  // Jolt speaks of its jobs on a busy machine, and software OpenGL of V-Sync.
  const faults = output
    .split('\n')
    .filter((line) => /ERROR|WARNING|FAILED/.test(line) && !/job system|V-Sync/.test(line));
  assert.equal(faults.join('\n'), '');
  return output;
}

/** A Godot project with the add-on, the test scripts, and an export of each template that is named. */
export function newGame(...templates) {
  const folder = temporaryFolder();
  const home = temporaryFolder();
  cpSync(join(engine, 'stage'), folder, { recursive: true });
  cpSync(join(root, 'tests/bindings/godot'), folder, { recursive: true, filter: (file) => !file.endsWith('.mjs') });
  // The editor writes this when it first opens a project.
  mkdirSync(join(folder, '.godot'));
  writeFileSync(join(folder, '.godot/extension_list.cfg'), 'res://addons/jibarm/jibarm.gdextension\n');
  const projects = Object.fromEntries(templates.map((name) => [name, newProject(name)]));
  for (const name of templates)
    cpSync(join(projects[name], 'export/cameras.json'), join(folder, `exports/${name}.json`));
  const env = { ...process.env, GODOT_SILENCE_ROOT_WARNING: '1', LC_ALL: 'C.UTF-8' };
  Object.assign(env, { XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home });
  return {
    folder,
    projects,
    env,
    /** Ticks Live Link in the demo's scene. */
    linkDemo(port) {
      const scene = 'addons/jibarm/demo/demo.tscn';
      const linked = `$&\nlive_link = true\nlink_address = "ws://127.0.0.1:${port}"`;
      const text = readFileSync(join(engine, 'stage', scene), 'utf8');
      writeFileSync(join(folder, scene), text.replace(/^bundle = .*/m, linked));
    },
    run(args, physics = {}) {
      const settings = Object.entries(physics).map(([key, value]) => `${key}=${JSON.stringify(value)}\n`);
      writeFileSync(join(folder, 'override.cfg'), `[physics]\n${settings.join('')}`);
      return runEngine(join(engine, 'bin/godot'), ['--headless', '--path', folder, ...args], { env });
    },
  };
}

/** Writes a take whose position and control tracks are those of the preview character, running about at random. */
export function writeWalk(project, level, seconds) {
  let seed = 7;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const keys = [];
  for (let t = 0, yaw = 0; t <= seconds; t += 1, yaw += 220 * random() - 110)
    keys.push({ t, control: [15 - 50 * random(), yaw, 0], move: [random() < 0.8 ? 0.7 : -0.5, random() - 0.5] });
  const path = join(temporaryFolder(), 'walk.json');
  const write = (tracks) =>
    writeFileSync(path, JSON.stringify({ kind: 'take', version: 1, id: 'walk', duration: seconds, keys: tracks }));
  write(keys);
  const rows = simulate(project, '--take', path, '--level', level);
  const fall = rows.findIndex((row) => row.subjectZ < rows[0].subjectZ - 1500);
  seconds = fall < 0 ? seconds : Math.floor(fall / 60) - 2;
  write(
    rows.slice(0, seconds * 60 + 1).map((row, i) => ({
      t: i / 60,
      position: [row.subjectX, row.subjectY, row.subjectZ],
      control: [row.pitch, yawAt(keys, i / 60), 0],
    })),
  );
  return path;
}

function yawAt(keys, t) {
  const index = Math.min(Math.floor(t), keys.length - 2);
  return keys[index].control[1] + (keys[index + 1].control[1] - keys[index].control[1]) * (t - index);
}

export function readTrace(path) {
  const [names, ...rows] = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, Number(row[i])])));
}
