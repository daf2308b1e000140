extends SceneTree
## Plays a take's position and control tracks, and writes each view as `jibarm simulate` would.
## With camera=spring or camera=none it is a baseline for the time that a frame takes.

const Stage := preload("stage.gd")

var _given := Stage.arguments()
var _keys: Array
var _steps := PackedFloat64Array([1.0 / 60])
var _body: CharacterBody3D
var _camera: JibarmCamera3D
var _arm: SpringArm3D
var _time := 0.0
var _frame := -2
var _rows := PackedStringArray(["t,x,y,z,pitch,yaw,roll,fov,near,subjectX,subjectY,subjectZ"])
var _times := PackedInt64Array()


func _initialize() -> void:
	_keys = JSON.parse_string(FileAccess.get_file_as_string(_given["take"]))["keys"]
	if _given.has("steps"):
		_steps = FileAccess.get_file_as_string(_given["steps"]).split_floats("\n", false)
	var screen := SubViewport.new()
	screen.size = Vector2i(1600, 900)
	root.add_child(screen)
	var stage := Stage.new()
	screen.add_child(stage)
	stage.add_level(_given["level"])
	_body = stage.add_character()
	match _given.get("camera", "jibarm"):
		"jibarm":
			_camera = stage.add_camera(_given["bundle"], null)
			_camera.update = 1
			_take_the_projects_radius()
		"spring":
			var sphere := SphereShape3D.new()
			sphere.radius = 0.14
			_arm = SpringArm3D.new()
			_arm.shape = sphere
			_arm.spring_length = 3
			_arm.add_excluded_object(_body.get_rid())
			_arm.add_child(Camera3D.new())
			stage.add_child(_arm)


func _take_the_projects_radius() -> void:
	var capsule := (_body.get_child(0) as CollisionShape3D).shape as CapsuleShape3D
	var bundle: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(_given["bundle"]))
	for asset: Dictionary in bundle["assets"]:
		if "character" in asset and "radius" in asset["character"]:
			capsule.radius = asset["character"]["radius"] / 100


## This runs before any node, so the camera still has the view of the frame before.
func _process(_delta: float) -> bool:
	_frame += 1
	if _frame > 0 and _given.has("trace"):
		_note_view()
	if _frame > 0:
		_time += _steps[(_frame - 1) % _steps.size()]
	if _time > (_keys.size() - 1) / 60.0 + 1e-6:
		return _finish()
	if _frame >= 0 and _frame % 10 == 0:
		_times.append(Time.get_ticks_usec())
	if _frame == 0 and _camera:
		_camera.subject = _body
	# Godot runs at a fixed 60 fps, so this sets the next step.
	Engine.time_scale = 60 * _steps[_frame % _steps.size()] if _frame >= 0 else 0.0
	_pose()
	return false


func _pose() -> void:
	var index := mini(int(_time * 60 + 1e-6), _keys.size() - 2)
	var part := _time * 60 - index
	var position := _track(index, "position").lerp(_track(index + 1, "position"), part) / 100
	var control := _track(index, "control").lerp(_track(index + 1, "control"), part)
	var aim := Basis.from_euler(Vector3(deg_to_rad(control.x), deg_to_rad(-control.y), 0))
	_body.position = Vector3(position.y, position.z, -position.x)
	if "rotation" in _keys[0]:
		var turn := _track(index, "rotation").lerp(_track(index + 1, "rotation"), part)
		_body.rotation_degrees.y = -turn.y
	if _camera:
		_camera.set_aim(Transform3D(aim))
	elif _arm:
		_arm.transform = Transform3D(aim, _body.position + Vector3(0, 0.7, 0))


func _track(index: int, name: String) -> Vector3:
	var value: Array = _keys[index][name]
	return Vector3(value[0], value[1], value[2])


func _note_view() -> void:
	var eye := _camera.global_position * 100
	var turn := _camera.global_rotation_degrees
	var body := _body.position * 100
	var fov := rad_to_deg(2 * atan(tan(deg_to_rad(_camera.fov / 2)) * 16 / 9))
	var row := [_time, -eye.z, eye.x, eye.y, turn.x, -turn.y, -turn.z, fov, _camera.near * 100]
	_rows.append(",".join(row + [-body.z, body.x, body.y]))


func _finish() -> bool:
	print("microseconds at every tenth frame: ", _times)
	if _given.has("trace"):
		FileAccess.open(_given["trace"], FileAccess.WRITE).store_string("\n".join(_rows) + "\n")
	return true
