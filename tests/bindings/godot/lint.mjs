// GDScript's analyzer is its linter and its type checker. Here each warning that is on by default is an error.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newGame } from './game.mjs';

const game = newGame();
writeFileSync(
  join(game.folder, 'strict.gd'),
  `extends SceneTree
func _initialize() -> void:
\tfor setting in ProjectSettings.get_property_list():
\t\tvar name: String = setting["name"]
\t\tif name.begins_with("debug/gdscript/warnings/") and is_same(ProjectSettings.get(name), 1):
\t\t\tProjectSettings.set(name, 2)
\tquit(ProjectSettings.save())
`,
);
game.run(['--script', 'strict.gd']);
for (const folder of ['.', 'addons/jibarm/demo']) {
  for (const file of readdirSync(join(game.folder, folder)).filter((name) => name.endsWith('.gd')))
    game.run(['--check-only', '--script', join(folder, file)]);
}
console.log('lint: the GDScript is clean');
