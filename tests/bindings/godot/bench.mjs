// A frame's time on one walk, less that of the same scene with no camera. The best of nine interleaved runs counts.
import { join, resolve } from 'node:path';
import { newGame, physicsEngines, writeWalk } from './game.mjs';

const game = newGame('shooter');
const level = resolve(process.argv[2] ?? join(game.projects.shooter, 'levels/course.obj'));
const take = process.argv[3] ?? writeWalk(game.projects.shooter, level, 180);
for (const name of physicsEngines) {
  const best = { none: Infinity, spring: Infinity, jibarm: Infinity };
  for (let round = 0; round < 9; ++round) {
    for (const camera of Object.keys(best)) {
      const given = [`take=${take}`, `level=${level}`, 'bundle=exports/shooter.json', `camera=${camera}`];
      const output = game.run(['--fixed-fps', '60', '--script', 'walk.gd', '--', ...given], { '3d/physics_engine': name });
      best[camera] = Math.min(best[camera], Number(output.match(/microseconds a frame: (.*)/)[1]));
    }
  }
  const [spring, jibarm] = [best.spring - best.none, best.jibarm - best.none];
  const times = `SpringArm3D ${spring.toFixed(1)} µs, JibarmCamera3D ${jibarm.toFixed(1)} µs`;
  console.log(`${name}: ${times}, or ${(jibarm / spring).toFixed(1)} times as much`);
}
