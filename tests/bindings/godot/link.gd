extends SceneTree
## Plays the editor's part in the live link, on a free port. Each failure is a line that begins with FAILED.

const Stage := preload("stage.gd")
const SHOOTER := "res://exports/shooter.json"

var _server := TCPServer.new()
var _game: WebSocketPeer
var _heard: Array[PackedByteArray] = []
var _camera: JibarmCamera3D


func _initialize() -> void:
	await process_frame
	_expect(_server.listen(0, "127.0.0.1") == OK, "listening")
	var stage := Stage.new()
	root.add_child(stage)
	stage.add_box(Vector3(0, 1, 2), Vector3(9, 9, 0.2)).name = "BackWall"
	_camera = stage.add_camera(SHOOTER, stage.add_character())
	_camera.name = "Eye"
	_camera.link_address = "ws://127.0.0.1:%d" % _server.get_local_port()
	_camera.link_code = "ABCD"
	for step in 30:
		await physics_frame
	_expect(not _server.is_connection_available(), "it is off until it is asked for")

	_camera.live_link = true
	var hello := await _accept()
	_expect(hello.contains('"Eye in Jibarm"') and hello.contains('"ABCD"'), hello)
	var fov := _camera.fov
	_send_bundle(100, " ".repeat(3 << 20))
	await _until(func() -> bool: return _camera.is_linked() and _camera.fov > fov + 10, "a large bundle")
	await _until(func() -> bool: return _has_heard("BackWall"), "the play names the wall")
	_camera.mode = "tuned"
	_expect(_camera.mode == "tuned", "the node knows the editor's names")
	_camera.mode = ""

	paused = true
	_send_bundle(60)
	await _until(func() -> bool: return _camera.fov < fov - 10, "an edit shows in a pause")
	paused = false
	_send('R{"override": "tuned"}'.to_utf8_buffer())
	await _until(func() -> bool: return _camera.get_top_mode() == "tuned", "the editor shows a mode")

	for refusal in 2:
		await _accept()
		_send("Xit is full".to_utf8_buffer())
		for step in 10:
			await physics_frame
	await _accept()
	_expect(not _camera.is_linked() and _camera.get_top_mode() == "shoulder", "its request ends with the link")
	_expect(_camera.fov < fov - 10, "its settings stay")

	_camera.live_link = false
	await _until(func() -> bool: return _game.get_ready_state() == WebSocketPeer.STATE_CLOSED, "switching off")
	_camera.link_address = "nowhere"
	_camera.live_link = true
	for step in 30:
		await physics_frame
	stage.free()
	quit()


func _expect(holds: bool, what: String) -> void:
	if not holds:
		print("FAILED ", what)


func _until(holds: Callable, what: String) -> void:
	var deadline := Time.get_ticks_msec() + 20_000
	while not holds.call() and Time.get_ticks_msec() < deadline:
		await physics_frame
		if _game:
			_game.poll()
			while _game.get_available_packet_count() > 0:
				_heard.append(_game.get_packet())
	_expect(Time.get_ticks_msec() < deadline, what)


## Drops the connection before, and gives the next one's hello.
func _accept() -> String:
	_game = null
	_heard.clear()
	await _until(_server.is_connection_available, "connecting")
	_game = WebSocketPeer.new()
	_game.inbound_buffer_size = 1 << 22
	_game.outbound_buffer_size = 1 << 23
	_expect(_game.accept_stream(_server.take_connection()) == OK, "accepting")
	await _until(func() -> bool: return not _heard.is_empty(), "the hello")
	return _heard[0].get_string_from_utf8()


func _has_heard(text: String) -> bool:
	var wanted := text.to_utf8_buffer().hex_encode()
	return _heard.any(func(message: PackedByteArray) -> bool: return message.hex_encode().contains(wanted))


func _send(message: PackedByteArray) -> void:
	_expect(_game.put_packet(message) == OK, "sending")


## The game's export with another FOV, and one more mode.
func _send_bundle(fov: int, padding := "") -> void:
	var text := FileAccess.get_file_as_string("res://exports/tuned.json").replace('"fov": 80', '"fov": %d' % fov)
	_send(PackedByteArray([ord("B"), fov, 0, 0, 0]) + (text + padding).to_utf8_buffer())
