extends CharacterBody3D
## Someone to talk to. The sequence says when each line comes, and this says what it is.

const REACH := 2.5
const LINES: Dictionary[String, String] = {
	"question": "Guide: You are not going through that door, are you?",
	"answer": "You: As soon as it stops moving.",
	"farewell": "Guide: It never does. Mind the beam.",
}

@export var camera: JibarmCamera3D
@export var player: Node3D
@export var caption: Label

var _line := ""


func _ready() -> void:
	camera.cue_reached.connect(func(cue: String) -> void: _line = LINES.get(cue, _line))
	camera.sequence_ended.connect(func(_sequence: String) -> void: _line = "")


func _physics_process(delta: float) -> void:
	if camera.get_sequence():
		caption.text = _line + "\nE: go on   X: skip"
		_turn(self, player, delta)
		_turn(player, self, delta)
	else:
		caption.text = "E: talk" if _is_in_reach() else ""


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"skip"):
		camera.skip_sequence()
	elif event.is_action_pressed(&"talk") and camera.get_sequence():
		camera.next_shot()
	elif event.is_action_pressed(&"talk") and _is_in_reach():
		camera.play_sequence("conversation", {"speaker": self, "listener": player})


func _is_in_reach() -> bool:
	return global_position.distance_to(player.global_position) < REACH


static func _turn(who: Node3D, toward: Node3D, delta: float) -> void:
	var way := toward.global_position - who.global_position
	who.rotation.y = lerp_angle(who.rotation.y, atan2(-way.x, -way.z), 8.0 * delta)
