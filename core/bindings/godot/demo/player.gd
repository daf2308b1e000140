extends CharacterBody3D
## Walks the way that the camera faces.

const SPEED := 4.5
const JUMP_SPEED := 4.5

@export var camera: JibarmCamera3D


func _physics_process(delta: float) -> void:
	var is_free := camera.get_sequence().is_empty()
	var stick := Input.get_vector(&"left", &"right", &"forward", &"back")
	var way := camera.get_move_direction(stick if is_free else Vector2.ZERO)
	velocity = Vector3(way.x * SPEED, velocity.y, way.z * SPEED) + get_gravity() * delta
	if is_free and is_on_floor() and Input.is_action_just_pressed(&"jump"):
		velocity.y = JUMP_SPEED
	if way != Vector3.ZERO:
		rotation.y = lerp_angle(rotation.y, atan2(-way.x, -way.z), 12.0 * delta)
	move_and_slide()
