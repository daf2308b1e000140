// A frame's time on one walk, less that of the same scene with no camera. Each ten frames count at their best of
// nine interleaved runs, which leaves out whatever else the machine was doing.
import { join, resolve } from 'node:path';
import { newGame, physicsEngines, writeWalk } from './game.mjs';

const game = newGame('shooter');
const level = resolve(process.argv[2] ?? join(game.projects.shooter, 'levels/course.obj'));
const take = process.argv[3] ?? writeWalk(game.projects.shooter, level, 180);
for (const name of physicsEngines) {
  const best = { none: [], spring: [], jibarm: [] };
  for (let round = 0; round < 9; ++round) {
    for (const camera of Object.keys(best)) {
      const given = [`take=${take}`, `level=${level}`, 'bundle=exports/shooter.json', `camera=${camera}`];
      const output = game.run(['--fixed-fps', '60', '--script', 'walk.gd', '--', ...given], {
        '3d/physics_engine': name,
      });
      const times = JSON.parse(output.match(/every tenth frame: (.*)/)[1]);
      best[camera] = times.slice(1).map((time, i) => Math.min(time - times[i], best[camera][i] ?? Infinity));
    }
  }
  const cost = (times) => times.reduce((sum, time, i) => sum + time - best.none[i], 0) / times.length / 10;
  const [spring, jibarm] = [cost(best.spring), cost(best.jibarm)];
  const times = `SpringArm3D ${spring.toFixed(1)} µs, JibarmCamera3D ${jibarm.toFixed(1)} µs`;
  console.log(`${name}: ${times}, or ${(jibarm / spring).toFixed(1)} times as much`);
}
