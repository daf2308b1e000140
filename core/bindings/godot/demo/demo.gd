extends Node3D
## Moves the door and the foe, and adds the demo's keys, so that it runs in any project.

const KEYS: Dictionary[StringName, Key] = {
	&"forward": KEY_W,
	&"back": KEY_S,
	&"left": KEY_A,
	&"right": KEY_D,
	&"jump": KEY_SPACE,
	&"lock": KEY_Q,
	&"talk": KEY_E,
	&"skip": KEY_X,
	&"debug": KEY_F3,
	&"link": KEY_L,
}

var _time := 0.0

@onready var _camera: JibarmCamera3D = $Camera
@onready var _door: Node3D = $Door
@onready var _foe: Node3D = $Foe


func _init() -> void:
	for action: StringName in KEYS:
		if not InputMap.has_action(action):
			var key := InputEventKey.new()
			key.physical_keycode = KEYS[action]
			InputMap.add_action(action)
			InputMap.action_add_event(action, key)


func _physics_process(delta: float) -> void:
	_time += delta
	_door.position.x = 2.0 * smoothstep(-0.6, 0.0, sin(_time))
	_foe.position.x = 3.0 + 2.0 * sin(_time * 0.7)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"debug"):
		_camera.debug = not _camera.debug
	if event.is_action_pressed(&"link"):
		_camera.live_link = not _camera.live_link
