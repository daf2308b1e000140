extends SceneTree
## Tries JibarmCamera3D as a game would. Each failure is a line that begins with FAILED.

const Stage := preload("stage.gd")
const SHOOTER := "res://exports/shooter.json"
const LOCK_ON := "res://exports/lockon.json"
const DIALOGUE := "res://exports/dialogue.json"
## With no lag, it is 3 m behind the middle of "Head" and "hips".
const SOCKETS := "res://sockets.json"

var _stage: Stage
var _body: CharacterBody3D
var _camera: JibarmCamera3D
var _heard: Array[String] = []
var _case: String


func _initialize() -> void:
	await process_frame
	var prefix := "_test_"
	for kind: String in Stage.arguments():
		prefix = "_%s_" % kind
	for method in get_method_list():
		_case = method["name"]
		if not _case.begins_with(prefix):
			continue
		_stage = Stage.new()
		root.add_child(_stage)
		_stage.add_box(Vector3(0, -0.5, 0), Vector3(200, 1, 200))
		_body = _stage.add_character()
		var bundle := DIALOGUE if _case.contains("role") else SHOOTER
		_camera = _stage.add_camera(LOCK_ON if _case.contains("lock") else bundle, _body)
		_heard = []
		await _wait(0.1)
		await call(_case)
		_stage.free()
		print("ran ", _case)
	quit()


func _expect(holds: bool, what: String) -> void:
	if not holds:
		print("FAILED ", _case, ": ", what)


func _expect_near(actual: float, expected: float, within: float, what: String) -> void:
	_expect(absf(actual - expected) <= within, "%s is %f, not %f" % [what, actual, expected])


func _wait(seconds: float) -> void:
	for step in ceili(seconds * 60):
		await physics_frame


func _listen(event: Signal) -> void:
	event.connect(func(what: Variant) -> void: _heard.append("%s %s" % [event.get_name(), what]))


func _test_follows_with_the_designers_lens() -> void:
	_body.position.x = 2
	await _wait(1)
	_expect_near(_camera.global_position.x, 2.6, 0.02, "x")
	_expect_near(_camera.global_position.z, 3.0, 0.3, "z")
	_expect_near(_camera.near, 0.1, 1e-6, "near")
	_expect(_camera.fov > 45 and _camera.fov < 55, "the FOV is the vertical one")
	_expect(_camera.get_move_direction(Vector2.UP).is_equal_approx(Vector3.FORWARD), "steering")
	_expect(_camera.check_collision() == "", _camera.check_collision())
	var deck := CSGBox3D.new()
	deck.use_collision = true
	deck.size = Vector3(20, 2, 20)
	_stage.add_child(deck)
	_body.position.y += 1
	await _wait(0.2)
	_expect(_camera.check_collision() == "", "on a mesh: " + _camera.check_collision())
	_camera.collision_mask = 2
	_expect(_camera.check_collision().ends_with("[no-floor]\n"), "the wrong layer")


func _test_follows_its_parent_and_survives_its_subject() -> void:
	var child := _stage.add_camera(SHOOTER, null, _body)
	await _wait(0.2)
	_expect(child.global_position.is_equal_approx(_camera.global_position), "the same view")
	var view := _camera.global_position
	_body.free()
	await _wait(0.2)
	_expect(_camera.global_position.is_equal_approx(view), "the view stays")
	_camera.subject = _stage.add_character(Vector3(3, 0.9, 0))
	await _wait(0.1)
	_expect_near(_camera.global_position.x, 3.6, 0.02, "x behind a new subject")


func _test_walls_count_by_layer_group_and_kind() -> void:
	var wall := _stage.add_box(Vector3(0, 2, 1.6), Vector3(9, 4, 0.2))
	wall.name = "Hedge"
	_camera.settle()
	await _wait(2)
	_expect(_camera.global_position.z < 1.4, "a wall holds the camera in")
	_camera.collision_mask = 2
	await _wait(2)
	_expect(_camera.global_position.z > 2.5, "another layer does not")
	_camera.occluder_faded.connect(
		func(body: Node3D, opacity: float) -> void: _heard.append("%s %d" % [body.name, opacity])
	)
	wall.add_to_group("jibarm_ignored")
	_camera.collision_mask = 1
	await _wait(2)
	_expect(_camera.global_position.z > 2.5, "nor does an ignored one")
	_expect(_heard.has("Hedge 0"), "which fades")
	wall.free()
	_stage.add_character(Vector3(0.3, 1.5, 1.5))
	_stage.add_box(Vector3(0.3, 1.5, 1), Vector3.ONE).reparent(_body)
	await _wait(2)
	_expect(_camera.global_position.z > 2.5, "nor a character, nor a part of the subject")


func _test_a_door_pushes_the_camera() -> void:
	var door := _stage.add_box(Vector3(0, 2, 4), Vector3(9, 4, 0.2), AnimatableBody3D.new())
	for step in 120:
		door.position.z = 4 - step * 0.022
		await physics_frame
		_expect(_camera.global_position.z < door.position.z - 0.15, "the door passed the camera")


func _test_the_input_map_drives_it() -> void:
	InputMap.add_action("p2_aim")
	for way: String in ["left", "right", "up", "down"]:
		InputMap.add_action("p2_look_" + way)
	_camera.action_prefix = "p2_"
	_listen(_camera.mode_activated)
	_listen(_camera.action_released)
	Input.action_press("p2_aim")
	await _wait(1)
	_expect(_camera.get_top_mode() == "aim", "it aims")
	Input.action_release("p2_aim")
	Input.action_press("p2_look_right")
	await _wait(0.3)
	Input.action_release("p2_look_right")
	_expect(_camera.global_rotation_degrees.y < -10, "the stick turns right")
	var expected := ["mode_activated aim", "action_released aim", "mode_activated shoulder"]
	_expect(_heard == expected, str(_heard))


func _test_requests_and_the_inspector() -> void:
	_camera.mode = "aim"
	_camera.set("parameters/stance", "crouch")
	await _wait(1)
	_expect(_camera.get_top_mode() == "aim", "the mode property")
	_expect(_camera.get_parameter("stance") == 1, "a parameter's property")
	var hints := {}
	for property in _camera.get_property_list():
		hints[property["name"]] = property["hint_string"]
	_expect(hints["mode"] == "aim,death,shoulder", "modes: %s" % hints["mode"])
	_expect(hints["parameters/stance"] == "stand,crouch", "choices")

	_camera.lock_fov(30)
	_camera.request({"control": [0, 90, 0]})
	var height := _camera.global_position.y
	_camera.add_modifier(
		"lift",
		func(view: Transform3D, _strength: float, _dt: float) -> Transform3D:
			return view.translated(Vector3.UP)
	)
	await _wait(0.5)
	_expect_near(_camera.fov, 30, 1e-3, "the locked FOV")
	_expect(_camera.get_aim_direction().is_equal_approx(Vector3.RIGHT), "the request")
	_expect_near(_camera.global_position.y, height + 1, 0.02, "the modified height")
	_camera.play_shake("hit")
	await _wait(0.1)
	var shaken := (-_camera.global_basis.z).angle_to(_camera.get_aim_direction())
	_expect(shaken > 1e-4, "a shake turns the view, but not the aim")


func _test_looks_through_other_nodes() -> void:
	var other := Camera3D.new()
	other.name = "Tower"
	other.position = Vector3(9, 5, 0)
	other.fov = 40
	_stage.add_child(other)
	_camera.target_reached.connect(
		func(node: Node3D) -> void: _heard.append(String(node.name) if node else "player")
	)
	for number in 20:
		_camera.look_through(_stage.add_character(Vector3(number * 3, 0.9, 30)), 0, "shoulder")
		await _wait(0.05)
	_expect_near(_camera.global_position.x, 57.6, 0.02, "x behind the twentieth")
	_camera.look_through(other, 0.5)
	await _wait(0.7)
	_expect(_camera.global_position.is_equal_approx(other.position), "it arrives")
	_expect_near(_camera.fov, 40, 1e-3, "its FOV")
	other.free()
	await _wait(0.1)
	_expect(_heard.slice(-2) == ["Tower", "player"], str(_heard.slice(-2)))


func _test_locks_on_to_targets() -> void:
	var target := JibarmTarget3D.new()
	_stage.add_box(Vector3(3, 1, -6), Vector3(2, 2, 2)).add_child(target)
	_camera.set_action("lock", true)
	await _wait(2)
	_expect(_camera.get_lock() == target, "its own body does not hide it")
	_expect(_camera.get_top_mode() == "locked", "the mode")
	_expect(_camera.global_rotation_degrees.y < -15, "it turns to the target")
	target.free()
	await _wait(0.1)
	_expect(_camera.get_lock() == null, "a freed target is let go")


func _test_a_jump_is_a_teleport_and_a_short_capsule_crouches() -> void:
	_body.position.x = 40
	await _wait(0.05)
	_expect_near(_camera.global_position.x, 40.6, 0.01, "x")
	((_body.get_child(0) as CollisionShape3D).shape as CapsuleShape3D).height = 1.2
	await _wait(0.05)
	_expect(_camera.get_parameter("stance") == 1, "it crouches")
	_body.up_direction = Vector3.RIGHT
	await _wait(3)
	_expect_near(_camera.global_basis.y.x, 1, 1e-3, "the view's up")


func _test_pause_and_time_scale() -> void:
	_camera.process_mode = Node.PROCESS_MODE_ALWAYS
	_camera.set_override("test", "aim")
	var fov := _camera.fov
	paused = true
	_camera.turn(Vector2(200, 0))
	await _wait(1)
	paused = false
	_expect_near(_camera.fov, fov, 1e-4, "the FOV in a pause")
	_expect(_camera.global_rotation_degrees.y < -5, "it still turns")
	Engine.time_scale = 0.02
	await _wait(0.5)
	Engine.time_scale = 1
	var slow := _camera.fov
	await _wait(1)
	_expect(slow < fov and slow > (fov + _camera.fov) / 2, "the blend is slow: %f" % slow)


func _test_the_subject_keeps_its_place_in_the_picture() -> void:
	_camera.mode = "aim"
	await _wait(1)
	var push := func() -> void: _body.position.x += 0.1
	physics_frame.connect(push)
	await _wait(2)
	var gaps := PackedFloat64Array()
	for frame in 50:
		# Timers fire after every node has had its frame.
		await create_timer(0).timeout
		var drawn := _camera.get_global_transform_interpolated().origin
		gaps.append(drawn.x - _body.get_global_transform_interpolated().origin.x)
	physics_frame.disconnect(push)
	gaps.sort()
	_expect_near(gaps[-1] - gaps[0], 0, 0.002, "the judder")


func _expect_pivot(pivot: Vector3, what: String) -> void:
	var seen := _camera.global_position - Vector3(0, 0, 3)
	_expect(seen.distance_to(pivot) < 1e-3, "%s: %s, not %s" % [what, seen, pivot])


func _test_finds_sockets_among_nodes_and_bones() -> void:
	_camera.bundle = SOCKETS
	_camera.mode = "bones"
	_camera.reparent(_body)
	_camera.name = "hips"
	var face := MeshInstance3D.new()
	face.skin = Skin.new()
	_stage.add_marker("Head", Vector3.ZERO, _body, face)
	await _wait(0.4)
	_expect_pivot(Vector3(0, 0.9, 0), "the capsule")
	var bones: Dictionary[String, Vector3] = {
		"mixamorig_Hips": Vector3(0, 0, 10), "mixamorig_Head": Vector3(0, 60, 20)
	}
	var skeleton := _stage.add_skeleton(bones, _body)
	skeleton.scale = Vector3.ONE * 0.01
	skeleton.rotation_degrees.y = 90
	await _wait(0.6)
	_expect_pivot(Vector3(0.2, 1.2, 0), "bones that came later")
	skeleton.set_bone_pose_position(0, Vector3(0, -20, 10))
	await _wait(0.05)
	_expect_pivot(Vector3(0.2, 1, 0), "a new pose")

	var other := _stage.add_character(Vector3(3, 0.9, 0))
	_stage.add_marker("HEAD", Vector3(0, 5, 0), other)
	var loose := _stage.add_marker("Hips", Vector3(0.4, 0, 0), other)
	skeleton = _stage.add_skeleton({"hips": Vector3.ZERO, "Head": Vector3(0, 0.2, 0)}, other)
	var marker := _stage.add_marker("Head", Vector3(0, 0.8, 0), other)
	_camera.subject = other
	await _wait(0.05)
	_expect_pivot(Vector3(3, 1.3, 0), "a node before a bone, and the very name first")
	marker.free()
	await _wait(0.05)
	_expect_pivot(Vector3(3, 1, 0), "the bone in its place")
	skeleton.set_bone_name(0, "tail")
	await _wait(0.05)
	_expect_pivot(Vector3(3.2, 1, 0), "a node in other letters")
	loose.reparent(_stage)
	await _wait(0.05)
	_expect_pivot(Vector3(3, 0.9, 0), "the capsule again")


func _test_sockets_are_where_they_are_drawn() -> void:
	_camera.bundle = SOCKETS
	var skeleton := _stage.add_skeleton({"hips": Vector3.ZERO, "neck": Vector3.UP}, _body)
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = "neck"
	_stage.add_marker("Head", Vector3.ZERO, skeleton, attachment)
	var push := func() -> void: _body.position.x += 0.1
	physics_frame.connect(push)
	await _wait(0.5)
	for frame in 20:
		await create_timer(0).timeout
		var drawn := _camera.get_camera_transform().origin
		var gap := drawn - _body.get_global_transform_interpolated().origin
		_expect(gap.distance_to(Vector3(0, 0.5, 3)) < 0.002, "the gap is %s" % gap)
	physics_frame.disconnect(push)


func _test_the_subject_fades_only_in_its_own_view() -> void:
	var mesh: MeshInstance3D = _body.get_node("Mesh")
	_camera.set_view_offset(Vector3(-0.6, -0.3, -2.9))
	await _wait(0.5)
	_expect(mesh.transparency > 0.9, "it fades")
	var screen := SubViewport.new()
	screen.size = Vector2i(400, 800)
	_stage.add_child(screen)
	var second := _stage.add_camera(SHOOTER, _stage.add_character(Vector3(5, 0.9, 0)), screen)
	await _wait(0.2)
	_expect(mesh.transparency == 0 and mesh.layers & second.cull_mask, "the other player sees it")
	_expect(not mesh.layers & _camera.cull_mask, "its own player does not")
	_expect_near(second.global_position.x, 5.6, 0.01, "the other's x")
	_camera.set_view_offset(Vector3.ZERO)
	await _wait(0.5)
	_expect(mesh.layers == 1 and _camera.cull_mask == second.cull_mask, "it is put back")


func _test_reloads_a_changed_export() -> void:
	var path := "res://exports/changing.json"
	DirAccess.copy_absolute(SHOOTER, path)
	_camera.bundle = path
	await _wait(0.1)
	_camera.reloaded.connect(func() -> void: _heard.append("reloaded"))
	DirAccess.copy_absolute(LOCK_ON, path)
	var began := Time.get_ticks_msec()
	while _heard.is_empty() and Time.get_ticks_msec() < began + 20000:
		await process_frame
	await _wait(0.1)
	_expect(_camera.get_top_mode() == "explore", "the new export plays")


## With no display there is no mouse to capture.
func _window_the_mouse_reaches_a_split_screen_and_a_script() -> void:
	var script := GDScript.new()
	script.source_code = "extends JibarmCamera3D\nfunc _input(_event: InputEvent) -> void: pass"
	script.reload()
	var screen := SubViewport.new()
	_stage.add_child(screen)
	var second := _stage.add_camera(SHOOTER, _body, screen)
	second.set_script(script)
	_camera.mouse_look = false
	await _wait(0.1)
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	var motion := InputEventMouseMotion.new()
	motion.screen_relative = Vector2(200, 0)
	Input.parse_input_event(click)
	await _wait(0.05)
	Input.parse_input_event(motion)
	await _wait(0.05)
	_expect(second.global_rotation_degrees.y < -5, "the mouse turns it")
	_expect_near(_camera.global_rotation_degrees.y, 0, 1e-3, "the other's yaw")
	second.free()
	_expect(Input.mouse_mode == Input.MOUSE_MODE_VISIBLE, "the mouse is let go")


func _window_fades_and_tints_are_drawn() -> void:
	_camera.start_fade(0, 1, 0.01, Color.RED)
	await _wait(0.1)
	_expect(root.get_texture().get_image().get_pixel(20, 20) == Color.RED, "the fade")
	_camera.stop_fade()
	_camera.set_color_scale(Color(0, 1, 0))
	await _wait(0.1)
	var tinted := root.get_texture().get_image().get_pixel(20, 20)
	_expect(tinted.r == 0 and tinted.g > 0.1, "the tint: %s" % tinted)


func _test_waits_for_a_subject_and_opens_with_a_blend() -> void:
	var late := _stage.add_camera(SHOOTER, null)
	late.position = Vector3(5, 5, 5)
	late.set_action("aim", false)
	await _wait(0.2)
	_expect(late.position == Vector3(5, 5, 5), "it stays where it was put")
	var start := Node3D.new()
	start.position = Vector3(40, 2, 0)
	_stage.add_child(start)
	late.subject = _body
	late.look_through(start)
	late.look_through(null, 2)
	await _wait(1)
	_expect_near(late.global_position.x, 20, 2, "x halfway")
	_camera.look_through(_stage.add_character(Vector3(9, 0.9, 0)), 0, "shoulder")
	await _wait(1.5)
	_expect_near(_camera.global_position.y, late.global_position.y, 0.01, "a filmed body's height")


func _test_cars_and_balls_face_the_way_they_go() -> void:
	for body: RigidBody3D in [VehicleBody3D.new(), RigidBody3D.new()]:
		_stage.add_body(body, SphereShape3D.new(), Vector3(9, 3, 0))
		body.gravity_scale = 0
		body.linear_velocity = Vector3(0, 0, 5)
		body.angular_velocity = Vector3(0 if body is VehicleBody3D else 9, 0, 0)
		_camera.subject = body
		await _wait(1)
		_expect_near(_camera.get_aim_direction().z, 1, 0.01, "the aim behind " + body.get_class())


func _test_a_take_opens_with_the_first_subject() -> void:
	var late := _stage.add_camera(SHOOTER, null)
	late.takes_folder = "res://saved"
	late.set_action("aim", true)
	await _wait(0.1)
	late.subject = _body
	await _wait(0.1)
	var take := FileAccess.get_file_as_string(late.save_recent())
	_expect(take.contains('"hasSubject":true'), "its first state has no subject")


func _expect_head_shows(actor: Node3D, what: String) -> void:
	var head := actor.global_position + Vector3(0, 0.78, 0)
	var is_near := _camera.global_position.distance_to(head) < 5
	_expect(is_near and _camera.is_position_in_frustum(head), what)


func _test_nodes_play_roles() -> void:
	for event: Signal in [_camera.cue_reached, _camera.shot_held, _camera.sequence_ended]:
		_listen(event)
	var shots: Array[String] = []
	_camera.shot_started.connect(func(mode: String) -> void: shots.append(mode))
	var guard := _stage.add_character(Vector3(0, 0.9, -1.5))
	_camera.play_sequence("conversation", {"speaker": guard, &"listener": _body})
	_expect(_camera.get_sequence() == "conversation", "it plays")
	for shot in 3:
		await _wait(0.1)
		_camera.next_shot()
	guard.position.x = 3
	await _wait(3.2)
	_expect_head_shows(guard, "the speaker is followed")
	_expect(shots.size() == 4 and _camera.get_top_mode() == shots[-1], str(shots))
	var cues := ["cue_reached question", "cue_reached answer", "cue_reached farewell"]
	_expect(_heard == cues + ["shot_held " + shots[-1]], str(_heard))

	# More than the camera has room for at once.
	for number in 20:
		guard = _stage.add_character(Vector3(-2, 0.9, number))
		_camera.bind_role("speaker", guard)
	await _wait(0.1)
	_expect_head_shows(guard, "the new speaker")
	guard.free()
	await _wait(0.1)
	_camera.stop_sequence()
	await _wait(1.5)
	_expect(_heard[-1] == "sequence_ended conversation" and not _camera.get_sequence(), "it stops")
	_expect(_camera.get_top_mode() == "follow", "play goes on")


func _test_roles_need_no_code() -> void:
	var scene := Node3D.new()
	var door := _stage.add_box(Vector3(30, 1, 0), Vector3(1, 2, 0.2))
	var guard := _stage.add_character(Vector3(0, 0.9, -1.5))
	_stage.add_child(scene)
	var built := _stage.add_camera(DIALOGUE, null, scene)
	built.name = "Camera"
	built.autoplay = "reveal"
	built.set("roles/door", door)
	built.owner = scene
	door.reparent(scene)
	door.owner = scene
	var packed := PackedScene.new()
	packed.pack(scene)
	scene.free()
	_camera.free()

	_stage.add_child(packed.instantiate())
	_camera = _stage.find_child("Camera", true, false)
	_camera.subject = _body
	_listen(_camera.cue_reached)
	await _wait(1.6)
	_expect_near(_camera.global_position.x, 30, 4, "x at the saved scene's door")
	_camera.skip_sequence()
	_camera.set("roles/speaker", guard)
	await _wait(0.1)
	_camera.set_action("talk", true)
	await _wait(1.5)
	_expect(_heard == ["cue_reached open"], str(_heard))
	_expect(_camera.get_sequence() == "conversation", "an action plays it")
	_expect_head_shows(guard, "the speaker")
	for property in _camera.get_property_list():
		if property["name"] == "autoplay":
			_expect(property["hint_string"] == "conversation,finisher,reveal", "sequences")


func _test_the_demo_has_a_conversation() -> void:
	_camera.free()
	_body.free()
	# With a physics thread, a body that is added within a step cannot move in it.
	await process_frame
	var demo := (load("res://addons/jibarm/demo/demo.tscn") as PackedScene).instantiate()
	_stage.add_child(demo)
	var caption: Label = demo.get_node("Caption")
	for press in 5:
		await _wait(0.1)
		_heard.append(caption.text.get_slice(":", 0).strip_edges())
		var key := InputEventAction.new()
		key.action = &"talk"
		key.pressed = true
		root.push_input(key)
	await _wait(0.1)
	_expect(_heard == ["E", "E", "Guide", "You", "Guide"], str(_heard))
	_expect(caption.text == "E: talk", caption.text)


## The eye is 3 m behind the subject's center.
func _use_lens(lens: Dictionary) -> void:
	var mode := {"kind": "mode", "version": 1, "id": "lens", "lens": lens}
	mode.merge({"pivot": {"anchor": "center"}, "arm": {"offset": [-300, 0, 0]}})
	var path := "user://lens_%d.json" % lens.hash()
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(mode))
	_camera.bundle = path
	await _wait(0.5)


func _expect_subject_at(place: Vector2, what: String) -> void:
	var size := _camera.get_viewport().get_visible_rect().size
	var seen := _camera.unproject_position(_body.position) / size
	_expect(seen.distance_to(place) < 1e-3, "%s: %s, not %s" % [what, seen, place])


func _test_the_lens_shifts() -> void:
	var screen := SubViewport.new()
	screen.size = Vector2i(800, 400)
	_stage.add_child(screen)
	_camera = _stage.add_camera(SHOOTER, _body, screen)
	await _use_lens({"shiftX": 0.2, "shiftY": 0.1})
	_expect_subject_at(Vector2(0.3, 0.6), "a shift")
	var ray := _camera.get_camera_projection().inverse() * Vector4(-0.4, -0.2, 0, 1)
	_expect(Vector2(ray.x, ray.y).length() < 1e-4, "the ray through it is %s" % ray)
	await _use_lens({"shiftX": 0.2, "shiftY": 0.1, "lockAspect": true, "aspect": 4})
	_expect_subject_at(Vector2(0.3, 0.55), "between bars")
	await _use_lens({"shiftX": 0.2, "projection": "orthographic", "orthoNear": -500, "orthoFar": 900})
	_expect_subject_at(Vector2(0.3, 0.5), "orthographic")
	_expect(_camera.near == -5 and _camera.far == 9, "its planes")
	await _use_lens({})
	_expect(_camera.projection == Camera3D.PROJECTION_PERSPECTIVE, "no shift is no frustum")


func _test_an_aperture_leaves_the_games_attributes_alone() -> void:
	var own := CameraAttributesPhysical.new()
	_camera.attributes = own
	await _use_lens({"fov": 90, "aperture": 1.4})
	_expect(_camera.attributes == own and own.exposure_aperture == 16, "the attributes")
	_expect_near(_camera.fov, 58.716, 1e-3, "the FOV")


func _add_card(at: Vector3, size: Vector2, color: Color) -> void:
	var paint := StandardMaterial3D.new()
	paint.albedo_color = Color.BLACK
	paint.emission_enabled = true
	paint.emission = color
	var card := QuadMesh.new()
	card.size = size
	card.material = paint
	var holder := MeshInstance3D.new()
	holder.mesh = card
	_stage.add_marker("Card", at, _stage, holder)


func _pixel(x: int, y: int) -> Color:
	return root.get_texture().get_image().get_pixel(x, y)


func _window_a_shift_and_a_near_plane_behind_the_eye_are_drawn() -> void:
	_body.hide()
	_add_card(_body.position, Vector2(0.1, 0.1), Color.RED)
	await _use_lens({"shiftX": 0.2, "shiftY": 0.1, "lockAspect": true, "aspect": 32 / 9.0})
	_expect(_pixel(96, 99).r > 0.9, "the card at the shifted middle is %s" % _pixel(96, 99))
	_add_card(_body.position + Vector3(0, 0, 5), Vector2.ONE, Color.BLUE)
	await _use_lens({"projection": "orthographic", "orthoNear": -500})
	_expect(_pixel(160, 90).b > 0.9, "a card behind the eye shows")


## How many pixels of the row are between the background's black and the card's color.
func _edge_width() -> int:
	var image := root.get_texture().get_image()
	var full := image.get_pixel(300, 90).r
	var count := 0
	for x in range(120, 200):
		count += int(absf(image.get_pixel(x, 90).r / full - 0.5) < 0.45)
	return count


func _vulkan_what_is_out_of_focus_is_blurred() -> void:
	_body.hide()
	_add_card(Vector3(0, 0, -21), Vector2(99, 99), Color.BLACK)
	_add_card(Vector3(25, 0, -20), Vector2(50, 50), Color.GRAY)
	var own := CameraAttributesPractical.new()
	_camera.attributes = own
	await _use_lens({"focalLength": 85, "aperture": 2, "focus": 2300})
	_expect(_edge_width() <= 1, "in focus, the edge is %d pixels" % _edge_width())
	var bright := _pixel(300, 90).r
	# A thin lens spreads it over 16 pixels.
	await _use_lens({"focalLength": 85, "aperture": 2, "focus": 200})
	_expect_near(_edge_width(), 16, 6, "the blurred edge")
	own.exposure_multiplier = 0.25
	await _wait(0.1)
	_expect(_pixel(300, 90).r < bright - 0.2, "the game's exposure still counts")
	await _use_lens({"focalLength": 85})
	_expect(_edge_width() <= 1 and _pixel(300, 90).r < bright - 0.2, "its attributes are back")


func _test_saves_recent_play() -> void:
	_camera.takes_folder = "res://saved/日本"
	_camera.turn(Vector2(10, 5))
	_camera.set_override("test", "aim")
	await _wait(1)
	var eye := _camera.global_position * 100
	print("saved ", JSON.stringify([_camera.save_recent(), -eye.z, eye.x, eye.y]))
