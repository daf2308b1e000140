extends Node
## For linked.mjs: says what the camera shows, and walks for as long as there is a file "walk".


func _physics_process(_delta: float) -> void:
	if FileAccess.file_exists("res://walk"):
		Input.action_press(&"forward")
	else:
		Input.action_release(&"forward")
	var camera := get_viewport().get_camera_3d() as JibarmCamera3D
	var state := {
		"isLinked": camera.is_linked(),
		"frames": Engine.get_physics_frames(),
		"fov": rad_to_deg(2 * atan(tan(deg_to_rad(camera.fov) / 2) * 16 / 9)),
		"x": -100 * camera.global_position.z,
	}
	printerr(JSON.stringify(state))
