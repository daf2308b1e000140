/* Jibarm's runtime, for C99 and C++: it plays exported cameras in a game.
 *
 * Errors     A call that fails changes nothing and returns a status other than JIBARM_OK; jibarm_last_error() then
 *            says why. A null or stale handle, a null pointer and a number that is not finite are such errors.
 * Structs    One that begins with `size` may grow in later versions. Call its init function with its sizeof, and then
 *            set the fields that you need. This goes for structs that Jibarm fills, too. The others never change.
 * Space      Every position, direction, length, rotation and field of view is in the camera's jibarm_space.
 *            Times are in seconds. Parameters and outputs are the designer's numbers, and are not converted.
 * Text       Strings are UTF-8 and end with a zero. Jibarm keeps no pointer that it is given, except the callbacks'.
 * Lists      A call with `capacity` and `count` writes as many items as fit, and says how many it wrote.
 *            With a null array it says how many there are.
 * Threads    Separate cameras may be used from separate threads, and may share a bundle. A call on a camera that is
 *            already in a call, from another thread or from its own callback, is JIBARM_ERROR_BUSY.
 */
#ifndef JIBARM_JIBARM_H
#define JIBARM_JIBARM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* ---- Basics ---- */

/* Handles are the size of a pointer, but point to nothing. */
typedef struct jibarm_bundle jibarm_bundle;
typedef struct jibarm_camera jibarm_camera;

/* Zero is false. */
typedef int32_t jibarm_bool;

typedef int32_t jibarm_status;
enum {
    JIBARM_OK = 0,
    JIBARM_ERROR_HANDLE = 1,   /* The handle is null, destroyed, or of another kind. */
    JIBARM_ERROR_ARGUMENT = 2, /* A null pointer, a struct without its init, or a number out of range. */
    JIBARM_ERROR_NAME = 3,     /* Nothing has this name. */
    JIBARM_ERROR_BUNDLE = 4,   /* The text is not a valid export. */
    JIBARM_ERROR_FULL = 5,     /* A capacity is used up. */
    JIBARM_ERROR_BUSY = 6,     /* The camera is in another call. */
    JIBARM_ERROR_STATE = 7     /* The call makes no sense now, such as stopping a recording that never began. */
};

/* Such as "1.2.3". */
const char *jibarm_version(void);
/* A few words for a status. Never null. */
const char *jibarm_status_text(jibarm_status status);
/* Why this thread's latest failed call failed. Never null, and valid until the next one fails. */
const char *jibarm_last_error(void);

typedef struct jibarm_vec3
{
    double x, y, z;
} jibarm_vec3;

/* As the engine stores it. One that is passed in may have any length but 0. */
typedef struct jibarm_quat
{
    double x, y, z, w;
} jibarm_quat;

/*           Unit  Right  Up  A camera faces  A subject faces  `fov`, in degrees  `ortho_size`
 *   UNREAL  cm    +Y     +Z  +X              +X               horizontal         the width
 *   UNITY   m     +X     +Y  +Z              +Z               vertical           half the height
 *   GODOT   m     +X     +Y  -Z              -Z               vertical           the height
 *   GLTF    m     +X     +Y  -Z              +Z               vertical           half the height
 * The first is also the space of Jibarm's files, and the last that of three.js. */
typedef int32_t jibarm_space;
enum { JIBARM_SPACE_UNREAL = 0, JIBARM_SPACE_UNITY = 1, JIBARM_SPACE_GODOT = 2, JIBARM_SPACE_GLTF = 3 };

/* Degrees, the same in every space: from the way that an unrotated camera faces, positive pitch looks up, positive yaw
 * turns right, and positive roll lowers the right side. */
typedef struct jibarm_angles
{
    double pitch, yaw, roll;
} jibarm_angles;

/* For games without quaternions. `of_subject` matters only where a subject and a camera face different axes. */
jibarm_status jibarm_rotation_from_angles(jibarm_space space, jibarm_bool of_subject, const jibarm_angles *angles,
                                          jibarm_quat *rotation);
jibarm_status jibarm_rotation_to_angles(jibarm_space space, jibarm_bool of_subject, const jibarm_quat *rotation,
                                        jibarm_angles *angles);

/* ---- Bundles ---- */

/* Reads `length` bytes of an exported cameras.json, or of one exported mode. `name` is for messages, and may be null.
 * On failure *bundle is null, and the error lists the problems as "name:line:column: error: message [code]". */
jibarm_status jibarm_bundle_load(const char *text, uint32_t length, const char *name, jibarm_bundle **bundle);
/* Cameras that use the bundle keep what they need of it. */
jibarm_status jibarm_bundle_destroy(jibarm_bundle *bundle);
/* One warning a line, or "". The text lives as long as the handle. */
jibarm_status jibarm_bundle_get_warnings(jibarm_bundle *bundle, const char **text);

typedef int32_t jibarm_name_kind;
enum {
    JIBARM_NAMES_MODES = 0,
    JIBARM_NAMES_PARAMETERS = 1,
    JIBARM_NAMES_OUTPUTS = 2,
    JIBARM_NAMES_SHAKES = 3,
    JIBARM_NAMES_MODIFIERS = 4,
    JIBARM_NAMES_ACTIONS = 5,
    JIBARM_NAMES_CONTEXTS = 6,
    JIBARM_NAMES_LEVELS = 7,
    JIBARM_NAMES_TAGS = 8,      /* Those that parameters are bound to. */
    JIBARM_NAMES_MODE_TAGS = 9, /* Those that modes have. */
    JIBARM_NAMES_SOCKETS = 10,  /* Those that modes follow. */
    JIBARM_NAMES_SEQUENCES = 11,
    JIBARM_NAMES_ROLES = 12
};

/* The names live as long as the handle. */
jibarm_status jibarm_bundle_get_names(jibarm_bundle *bundle, jibarm_name_kind kind, const char **names,
                                      uint32_t capacity, uint32_t *count);

/* What set_choice takes for a parameter: a choice's values, "false" and "true" for a flag, and none for a number. */
jibarm_status jibarm_bundle_get_choices(jibarm_bundle *bundle, const char *parameter, const char **choices,
                                        uint32_t capacity, uint32_t *count);

/* How the designer has marked one of a level's objects. */
typedef int32_t jibarm_mark;
enum {
    JIBARM_MARK_NONE = 0,           /* No rule names it. */
    JIBARM_MARK_SOLID = 1,          /* Drawn; stops the character and the camera. */
    JIBARM_MARK_IGNORED = 2,        /* Drawn and stops the character, but the camera passes through. */
    JIBARM_MARK_CAMERA_ONLY = 3,    /* Not drawn; stops only the camera. Report it as JIBARM_OBJECT_BLOCKER. */
    JIBARM_MARK_COLLISION_ONLY = 4, /* Not drawn; stops the character and the camera. */
    JIBARM_MARK_VISUAL_ONLY = 5,    /* Drawn; stops nothing. */
    JIBARM_MARK_LEFT_OUT = 6        /* Neither drawn nor solid, by a name such as "Paths-navmesh". */
};

/* By the object's name in the level's mesh. `level` is an id, or "" for the project's own. Ask as the level loads. */
jibarm_status jibarm_bundle_get_mark(jibarm_bundle *bundle, const char *level, const char *object, jibarm_mark *mark);

/* ---- Cameras ---- */

/* Who drives the subject on this machine. */
typedef int32_t jibarm_role;
enum {
    JIBARM_ROLE_LOCAL = 0,     /* A player here. Only this camera makes network reports. */
    JIBARM_ROLE_AUTHORITY = 1, /* The server, or a bot: it waits for no input. */
    JIBARM_ROLE_REMOTE = 2     /* Someone elsewhere, who is being spectated: it waits for no controller either. */
};

typedef struct jibarm_camera_options
{
    uint32_t size;
    jibarm_space space;     /* JIBARM_SPACE_UNREAL */
    uint32_t max_overrides; /* 16. One more is JIBARM_ERROR_FULL. Each capacity may be from 1 to 4096. */
    uint32_t max_shakes;    /* 16. One more drops the weakest. */
    uint32_t max_fades;     /* 8, for each state machine. One more merges the oldest two. */
    uint32_t max_events;    /* 256, for each update. More are dropped. */
    uint32_t max_focuses;   /* 64, counting those that are fading out. One more is JIBARM_ERROR_FULL. */
    uint32_t reserved;
    /* Where the game has put the designer's level: its origin, and how many degrees it is turned to the right. Zones,
     * rails, placed cameras and recordings then line up with it. Both are 0. */
    jibarm_vec3 level_origin;
    double level_yaw;
    jibarm_role role;            /* JIBARM_ROLE_LOCAL */
    jibarm_bool wait_for_player; /* No mode runs until jibarm_camera_supply has announced what the role needs. */
} jibarm_camera_options;

jibarm_status jibarm_camera_options_init(jibarm_camera_options *options, uint32_t size);

/* One player's camera. `options` may be null. On failure *camera is null. */
jibarm_status jibarm_camera_create(jibarm_bundle *bundle, const jibarm_camera_options *options, jibarm_camera **camera);
jibarm_status jibarm_camera_destroy(jibarm_camera *camera);

/* A new camera that goes on exactly as this one would, with its space and callbacks. It does not record. */
jibarm_status jibarm_camera_clone(jibarm_camera *camera, jibarm_camera **clone);
/* Makes `camera` go on exactly as `source` would: copy into a clone to save, and back to restore. It keeps its own
 * space, callbacks and recording. Once two cameras have the same size, this allocates nothing unless it is recorded. */
jibarm_status jibarm_camera_copy(jibarm_camera *camera, jibarm_camera *source);

/* Any event of a take, without its `t`, such as {"shake": "hit", "scale": 2}. Whatever the camera's space, it is in the
 * units and axes of the files, and positions are in the designer's level. A focus's object 17 is called "#17" there.
 * It allocates, unlike the typed calls. */
jibarm_status jibarm_camera_request(jibarm_camera *camera, const char *json);

typedef int32_t jibarm_fact;
enum { JIBARM_FACT_CONTROLLER = 0, JIBARM_FACT_PLAYER = 1, JIBARM_FACT_INPUT = 2 };

typedef int32_t jibarm_stage;
enum {
    JIBARM_STAGE_ABSENT = 0,
    JIBARM_STAGE_SPAWNED = 1,
    JIBARM_STAGE_DATA_AVAILABLE = 2,
    JIBARM_STAGE_INITIALIZED = 3,
    JIBARM_STAGE_READY = 4
};

/* With `wait_for_player`: the subject's controller, the player's record or input now exists. Any order will do. */
jibarm_status jibarm_camera_supply(jibarm_camera *camera, jibarm_fact fact);
/* The modes run once both are JIBARM_STAGE_READY. */
jibarm_status jibarm_camera_get_stages(jibarm_camera *camera, jibarm_stage *coordinator, jibarm_stage *player);

/* Goes on with another export. Blends, lag, parameters, overrides, shakes and held actions carry over by name, and the
 * view eases to what the new settings give over `ease_time`. It may call the collision callbacks. */
jibarm_status jibarm_camera_set_bundle(jibarm_camera *camera, jibarm_bundle *bundle, double ease_time);
/* Whose zones, rails and placed cameras count: a level's id, "" for the project's own, or null for none. It starts as
 * the project's own. The view arrives settled in another level, and takes on its color scale over five seconds. */
jibarm_status jibarm_camera_set_level(jibarm_camera *camera, const char *level);
/* The viewport's width over its height, from 0.01 to 100. It starts at 16 / 9. */
jibarm_status jibarm_camera_set_aspect(jibarm_camera *camera, double aspect);
/* The player's accessibility setting. It starts as the project's. */
jibarm_status jibarm_camera_set_reduced_motion(jibarm_camera *camera, jibarm_bool reduced);
/* The game has added `shift` to every position in its world. The view moves with it at once, and nothing lags. */
jibarm_status jibarm_camera_shift_origin(jibarm_camera *camera, const jibarm_vec3 *shift);

/* What a player sets in a game's menu, on top of the designer's settings. */
typedef struct jibarm_player_options
{
    uint32_t size;
    uint32_t reserved;
    double mouse_x, mouse_y; /* Sensitivities, as multiples of the project's: 1, from 0 to 100. */
    double stick_x, stick_y;
    double aiming; /* A further multiple for both, while a mode with the project's aim tag shows. */
    jibarm_bool invert_mouse_x, invert_mouse_y; /* Each turns the project's direction around. */
    jibarm_bool invert_stick_x, invert_stick_y;
    double look_dead_zone, move_dead_zone; /* The tilt at which a stick starts, up to 0.9. -1 is the project's. */
    double fov_scale;                      /* Multiplies the modes' fields of view: 1, from 0.25 to 2. */
    double shake_scale;                    /* 1, from 0 to 10. */
} jibarm_player_options;

jibarm_status jibarm_player_options_init(jibarm_player_options *options, uint32_t size);

jibarm_status jibarm_camera_set_player_options(jibarm_camera *camera, const jibarm_player_options *options);
jibarm_status jibarm_camera_get_player_options(jibarm_camera *camera, jibarm_player_options *options);

/* ---- Collision ---- */

typedef int32_t jibarm_object_kind;
enum {
    JIBARM_OBJECT_WORLD = 0,
    JIBARM_OBJECT_CHARACTER = 1,
    JIBARM_OBJECT_BLOCKER = 2, /* Stops only the camera, and only when it is not in front of the subject. */
    JIBARM_OBJECT_IGNORED = 3  /* The camera passes through: Jibarm asks again, with it among the skipped. */
};

/* What a query counts. */
typedef struct jibarm_filter
{
    jibarm_bool world; /* Blockers too. */
    jibarm_bool characters;
    uint32_t skipped_count;
    uint32_t reserved;
    const uint64_t *skipped; /* Objects to leave out, the subject's among them. */
} jibarm_filter;

/* A sphere's path. A radius of 0 is a ray, and the path may be empty. */
typedef struct jibarm_sweep
{
    jibarm_vec3 from, to;
    double radius;
} jibarm_sweep;

/* The solid between an eye and its near rectangle, whose corners are in order around it. */
typedef struct jibarm_pyramid
{
    jibarm_vec3 apex;
    jibarm_vec3 base[4];
} jibarm_pyramid;

/* Jibarm has set `size`, and zeroed the rest. An overlap's hit needs only the kind and the object. */
typedef struct jibarm_hit
{
    uint32_t size;
    jibarm_object_kind kind;
    uint64_t object;    /* The game's own number for it. */
    double fraction;    /* How much of the path the sphere traveled; 0 if it touches at its start. */
    jibarm_vec3 normal; /* From the surface toward the sphere. Optional, but the camera slides better with it. */
    const char *name;   /* Optional: what the request "ignore" matches. It is copied as the callback returns. */
} jibarm_hit;

/* Each fills `hit` and returns true, or returns false. Surfaces count from both sides. A fraction that is not finite
 * is no hit. A callback must return: it may not throw or jump out. */
typedef jibarm_bool (*jibarm_sweep_callback)(void *user, const jibarm_sweep *sweep, const jibarm_filter *filter,
                                             jibarm_hit *hit);
typedef jibarm_bool (*jibarm_overlap_callback)(void *user, const jibarm_pyramid *pyramid, const jibarm_filter *filter,
                                               jibarm_hit *hit);

/* `sweep` finds the first contact along a path, and `overlap` any surface that reaches into a pyramid. Without
 * `overlap`, rays along the pyramid's edges and across its base stand in. Without either, the world is empty. */
jibarm_status jibarm_camera_set_collision(jibarm_camera *camera, jibarm_sweep_callback sweep,
                                          jibarm_overlap_callback overlap, void *user);

/* Tries the callbacks around the subject, which should stand on a floor, and says what is wrong with them: one line a
 * fault, as "error: what it saw; what to do [code]" or "warning: ...", or "" for none. The camera copes with a
 * warning's fault, though less well. The text lives until the next check. With no subject it is JIBARM_ERROR_STATE. */
jibarm_status jibarm_camera_check_collision(jibarm_camera *camera, const char **report);

/* ---- The subject ---- */

/* What the camera follows: a capsule. */
typedef struct jibarm_subject
{
    uint32_t size;
    jibarm_bool on_ground; /* True. */
    jibarm_vec3 position;  /* The capsule's center, not its feet. */
    jibarm_quat rotation;
    jibarm_vec3 velocity; /* Gives the parameter `speed`. */
    double radius;        /* 0 takes the project's. */
    double half_height;   /* As it is now, crouched or not. 0 takes the project's standing one. */
    uint64_t object;      /* Its number in collision, which queries then skip. 0 is none. */
    uint64_t platform;    /* Any number for the moving thing that it stands on. 0 is none. */
    jibarm_vec3 platform_position;
    jibarm_quat platform_rotation;
    jibarm_vec3 eye_offset;     /* The first-person eye from the center, in world axes. */
    jibarm_bool has_eye_offset; /* False follows the project's eye heights. */
    uint32_t reserved;
    /* Its up direction on a wall or a planet, of any length. Zero is the space's own. The aim, its limits, lag and the
     * arm work about it, and the view eases after a sudden change. */
    jibarm_vec3 up;
} jibarm_subject;

jibarm_status jibarm_subject_init(jibarm_subject *subject, uint32_t size);

/* Call this before each update. The first subject also turns the aim its way, unless the aim has been set. */
jibarm_status jibarm_camera_set_subject(jibarm_camera *camera, const jibarm_subject *subject);
/* In place of set_subject, for a jump; the aim turns with the subject. The view arrives settled, or with `carry` keeps
 * its lag, as through a portal. */
jibarm_status jibarm_camera_teleport(jibarm_camera *camera, const jibarm_subject *subject, jibarm_bool carry);
/* Where a named point on the subject's body is in the world, such as a bone, as of the next update's subject. It then
 * moves with the subject until it is set again. A name that no mode follows is ignored. */
jibarm_status jibarm_camera_set_socket(jibarm_camera *camera, const char *name, const jibarm_vec3 *position);
/* The modes that follow it go back to the capsule. */
jibarm_status jibarm_camera_clear_socket(jibarm_camera *camera, const char *name);
/* Until the next subject, the view stays where it is and still turns with the aim. */
jibarm_status jibarm_camera_clear_subject(jibarm_camera *camera);

/* ---- Input ---- */

/* Turns the aim at once, by the frame's mouse counts and by a stick (-1 to 1, before any dead zone) that was held for
 * `dt`. Right and up are positive. In slow motion or a pause, `dt` may be the real time. */
jibarm_status jibarm_camera_look(jibarm_camera *camera, double mouse_x, double mouse_y, double stick_x, double stick_y,
                                 double dt);
/* For a game that does its own aiming. The aim faces as a camera does. */
jibarm_status jibarm_camera_set_aim(jibarm_camera *camera, const jibarm_quat *aim);
/* Where the player aims, within the modes' limits and before their lag. */
jibarm_status jibarm_camera_get_aim(jibarm_camera *camera, jibarm_quat *aim);
/* Turns a movement stick (right and up are positive) and the held actions forward, back, left and right into a
 * direction across the subject's up, of length 0 to 1. It keeps its direction through a cut until the stick is let go,
 * so call it once a frame, also when the stick is at rest. */
jibarm_status jibarm_camera_steer(jibarm_camera *camera, double stick_x, double stick_y, jibarm_vec3 *direction);

/* Presses or releases one of the project's actions. Saying the same again does nothing. An action that locks on
 * calls the collision callbacks. */
jibarm_status jibarm_camera_set_action(jibarm_camera *camera, const char *action, jibarm_bool held);
jibarm_status jibarm_camera_get_action(jibarm_camera *camera, const char *action, jibarm_bool *held);
/* The same by a key's or button's name, through the project's bindings. A control with no binding does nothing. */
jibarm_status jibarm_camera_set_control(jibarm_camera *camera, const char *control, jibarm_bool down);
/* Switches a set of bindings on or off. */
jibarm_status jibarm_camera_set_context(jibarm_camera *camera, const char *context, jibarm_bool active);
/* Makes `control` the action's only control on its device, a gamepad or else the keyboard and mouse, in that context.
 * It takes the control from any other action there. */
jibarm_status jibarm_camera_rebind(jibarm_camera *camera, const char *context, const char *action, const char *control);

/* ---- Gameplay ---- */

/* A flag takes 0 or 1, and a choice the index of its value. The value is confined to the parameter's range. */
jibarm_status jibarm_camera_set_parameter(jibarm_camera *camera, const char *parameter, double value);
jibarm_status jibarm_camera_get_parameter(jibarm_camera *camera, const char *parameter, double *value);
/* A choice by the name of its value, such as "stance" and "crouch". */
jibarm_status jibarm_camera_set_choice(jibarm_camera *camera, const char *parameter, const char *value);
/* Counts a gameplay tag, such as "Status.Swimming", once more or once less. Parameters may be bound to tags; a
 * tag that none is bound to gives one JIBARM_EVENT_WARNING. */
jibarm_status jibarm_camera_add_tag(jibarm_camera *camera, const char *tag);
jibarm_status jibarm_camera_remove_tag(jibarm_camera *camera, const char *tag);

/* Asks for a mode, over zones, lock-on, the graph and the default. `owner` is any name, such as "weapon". Each owner
 * has one override, and the latest wins. Clearing an owner that has none does nothing, but gives one
 * JIBARM_EVENT_WARNING if it looks like a misspelling of one that has. */
jibarm_status jibarm_camera_set_override(jibarm_camera *camera, const char *owner, const char *mode);
jibarm_status jibarm_camera_clear_override(jibarm_camera *camera, const char *owner);

typedef struct jibarm_override
{
    const char *owner; /* Both live until the next call that changes the camera. */
    const char *mode;
    jibarm_bool from_action; /* The owner is one of the project's actions. */
    uint32_t reserved;
} jibarm_override;

/* From the oldest to the winner. */
jibarm_status jibarm_camera_get_overrides(jibarm_camera *camera, jibarm_override *overrides, uint32_t capacity,
                                          uint32_t *count);
/* While the mode stack is off, the player's view holds still. It starts on, and comes back settled. */
jibarm_status jibarm_camera_set_stack_enabled(jibarm_camera *camera, jibarm_bool enabled);

/* `scale` is from 0 to 100. With an `origin`, which may be null, the shake falls off with distance. */
jibarm_status jibarm_camera_play_shake(jibarm_camera *camera, const char *shake, double scale,
                                       const jibarm_vec3 *origin);
/* `at_once` skips the time that a shake or a modifier takes to die away. */
jibarm_status jibarm_camera_stop_shake(jibarm_camera *camera, const char *shake, jibarm_bool at_once);
jibarm_status jibarm_camera_start_modifier(jibarm_camera *camera, const char *modifier);
jibarm_status jibarm_camera_stop_modifier(jibarm_camera *camera, const char *modifier, jibarm_bool at_once);

/* A change to the player's view, in the view's own frame. */
typedef struct jibarm_offset
{
    uint32_t size;
    uint32_t reserved;
    double forward, right, up;
    jibarm_angles turn;
    double fov; /* Added to the designer's number: degrees across a 16:9 screen, in every space. */
} jibarm_offset;

jibarm_status jibarm_offset_init(jibarm_offset *offset, uint32_t size);

/* It stays until the next one. Null removes it. */
jibarm_status jibarm_camera_set_offset(jibarm_camera *camera, const jibarm_offset *offset);
/* For the next update only; calls add up. The degrees are those of jibarm_offset. */
jibarm_status jibarm_camera_add_fov_offset(jibarm_camera *camera, double fov);
/* Forces the field of view, given at the present aspect; another aspect keeps its vertical angle. Like any other, it is
 * held from 5 to 170 degrees across a 16:9 screen. 0 lets go. */
jibarm_status jibarm_camera_lock_fov(jibarm_camera *camera, double fov);

/* ---- The game's own modifiers ---- */

/* What a modifier may change. Jibarm has filled it in. */
typedef struct jibarm_modified_view
{
    uint32_t size;
    uint32_t reserved;
    jibarm_vec3 position;
    jibarm_quat rotation;
    double fov;
} jibarm_modified_view;

/* Each is called for every one of the game's modifiers whose strength is above 0, in their order: the first in an
 * update, ahead of the guard, and the second in a look. A change that is not finite is dropped. Returning true from the
 * first skips the modifiers and shakes that come after. A callback must return: it may not throw or jump out. */
typedef jibarm_bool (*jibarm_modify_view_callback)(void *user, const char *modifier, double strength, double dt,
                                                   jibarm_modified_view *view);
typedef void (*jibarm_modify_look_callback)(void *user, const char *modifier, double strength, jibarm_angles *turn);

/* Either may be null. */
jibarm_status jibarm_camera_set_modifier_callbacks(jibarm_camera *camera, jibarm_modify_view_callback modify_view,
                                                   jibarm_modify_look_callback modify_look, void *user);

typedef struct jibarm_modifier
{
    uint32_t size;
    int32_t priority;         /* 100, from 0 to 255. Lower runs first; the project says where the shakes run. */
    jibarm_bool exclusive;    /* If another has this priority, adding is JIBARM_ERROR_STATE. */
    jibarm_bool enabled;      /* True. */
    double time_in, time_out; /* How long its strength takes to rise and to fall. */
} jibarm_modifier;

jibarm_status jibarm_modifier_init(jibarm_modifier *modifier, uint32_t size);

/* Adds one of up to 8, under a name that none of the project's has, or replaces the one with that name. `modifier` may
 * be null. start_modifier and stop_modifier then take the name too. */
jibarm_status jibarm_camera_add_modifier(jibarm_camera *camera, const char *name, const jibarm_modifier *modifier);
jibarm_status jibarm_camera_remove_modifier(jibarm_camera *camera, const char *name);

/* ---- Lock-on and groups ---- */

/* Something that can be locked on to, or framed together with the subject. */
typedef struct jibarm_focus
{
    uint32_t size;
    uint32_t reserved;
    uint64_t object; /* Any number but 0. If it is the thing's number in collision, its own body does not hide it. */
    jibarm_vec3 position;
    double radius;
    double weight; /* From 0 to 1000. Above 0 it is in the framed group; at 0 it can only be locked on to. */
} jibarm_focus;

jibarm_status jibarm_focus_init(jibarm_focus *focus, uint32_t size);

/* Adds a focus, or changes the one with the same object. */
jibarm_status jibarm_camera_set_focus(jibarm_camera *camera, const jibarm_focus *focus);
/* It fades out of the group where it last was. */
jibarm_status jibarm_camera_remove_focus(jibarm_camera *camera, uint64_t object);
/* Makes one focus the whole group, whatever the weights; 0 lets go. The project's actions may also lock on. */
jibarm_status jibarm_camera_set_lock(jibarm_camera *camera, uint64_t object);
jibarm_status jibarm_camera_get_lock(jibarm_camera *camera, uint64_t *object);

/* ---- View targets ---- */

/* Something other than the player to look through. */
typedef struct jibarm_target
{
    uint32_t size;
    jibarm_bool teleported; /* It jumped here, so a mode that films it starts settled. */
    jibarm_vec3 position;
    jibarm_quat rotation;
    double fov; /* As a camera, at the present aspect. 0 is 90 degrees across a 16:9 screen. */
    /* As a body that is filmed or protected; see jibarm_subject. With a size or a mode it faces as a subject does. */
    double radius, half_height;
    uint64_t object;
    jibarm_vec3 up;
} jibarm_target;

jibarm_status jibarm_target_init(jibarm_target *target, uint32_t size);

/* Creates or moves one of up to 15 targets, under a name of the game's choice. With a null `mode` it is a camera
 * itself. Otherwise it is a subject that this mode films, such as a teammate who is being spectated. */
jibarm_status jibarm_camera_set_target(jibarm_camera *camera, const char *name, const jibarm_target *target,
                                       const char *mode);
/* If it is being looked through, the view falls back to the player. */
jibarm_status jibarm_camera_remove_target(jibarm_camera *camera, const char *name);

typedef int32_t jibarm_ease;
enum {
    JIBARM_EASE_LINEAR = 0,
    JIBARM_EASE_IN = 1,
    JIBARM_EASE_OUT = 2,
    JIBARM_EASE_IN_OUT = 3,
    JIBARM_EASE_SMOOTH = 4,
    JIBARM_EASE_ROOT = 5
};

typedef struct jibarm_blend
{
    uint32_t size;
    jibarm_ease shape;       /* JIBARM_EASE_SMOOTH */
    double time;             /* 0, which cuts. */
    double exponent;         /* 2, from 0 to 100. */
    jibarm_bool lock;        /* Freeze the outgoing view. */
    jibarm_bool pre_blended; /* The target animates the change itself: show it at once, and finish after the time. */
} jibarm_blend;

jibarm_status jibarm_blend_init(jibarm_blend *blend, uint32_t size);

/* Blends the view to a target, or back to "player". A null `blend` cuts. */
jibarm_status jibarm_camera_look_through(jibarm_camera *camera, const char *target, const jibarm_blend *blend);
/* A menu or a photo mode takes the view: it is this target's pose and field of view, with no blend, shake or modifier.
 * Everything else keeps running beneath it. Null gives the view back. */
jibarm_status jibarm_camera_set_interface(jibarm_camera *camera, const char *target);
/* Collision keeps this target's body in sight in place of the subject's, such as its vehicle. Null ends that. */
jibarm_status jibarm_camera_protect(jibarm_camera *camera, const char *target);

/* ---- Sequences ---- */

/* Gives a role to a target or to "player": for the sequence that plays, or else for the next one. The target is the
 * actor's capsule, so set it on each frame that it moves. A shot of a role that changes hands cuts. */
jibarm_status jibarm_camera_bind_role(jibarm_camera *camera, const char *role, const char *target);
/* Plays it from the next update on, over every other mode and in place of another sequence. A role that has not been
 * bound goes to the target with its name, or to the player if the sequence says so; with neither it is
 * JIBARM_ERROR_NAME. */
jibarm_status jibarm_camera_play_sequence(jibarm_camera *camera, const char *sequence);
/* These three do nothing while none plays. The first goes on to the next shot, also from one that holds. Skipping ends
 * the sequence, and still sends the cues that are left. Stopping sends none, and removes the sequence's fade. */
jibarm_status jibarm_camera_next_shot(jibarm_camera *camera);
jibarm_status jibarm_camera_skip_sequence(jibarm_camera *camera);
jibarm_status jibarm_camera_stop_sequence(jibarm_camera *camera);
/* The one that plays, or "". The name lives until the camera has another bundle. */
jibarm_status jibarm_camera_get_sequence(jibarm_camera *camera, const char **sequence);

/* ---- Fades ---- */

typedef struct jibarm_color
{
    double r, g, b;
} jibarm_color;

typedef struct jibarm_fade
{
    uint32_t size;
    jibarm_bool hold;   /* Stay at the end, rather than vanish. */
    double from, to;    /* Opacities: 0 and 1. */
    double time;        /* 1 */
    jibarm_color color; /* Black. Each part is from 0 to 1. */
    jibarm_bool audio;  /* Lower the volume as the opacity rises. */
    uint32_t reserved;
} jibarm_fade;

jibarm_status jibarm_fade_init(jibarm_fade *fade, uint32_t size);

/* The game draws fades and tints itself, from the view. */
jibarm_status jibarm_camera_start_fade(jibarm_camera *camera, const jibarm_fade *fade);
jibarm_status jibarm_camera_stop_fade(jibarm_camera *camera);
/* Each part is from 0 to 16. */
jibarm_status jibarm_camera_set_color_scale(jibarm_camera *camera, const jibarm_color *scale, double time);

/* ---- Each frame ---- */

/* Advances by `dt`, which may be 0, and calls the collision callbacks. It allocates nothing unless it is recording. */
jibarm_status jibarm_camera_update(jibarm_camera *camera, double dt);

typedef struct jibarm_view
{
    uint32_t size;
    jibarm_bool orthographic;
    jibarm_vec3 position;
    jibarm_quat rotation;
    jibarm_vec3 forward, right, up; /* The same rotation, as the picture's unit axes. */
    double fov;                     /* Whichever of the next two the space's cameras take. */
    double horizontal_fov, vertical_fov;
    double aspect;                      /* The viewport's, unless the mode locks its own and so needs bars. */
    double near_distance, far_distance; /* An orthographic view's near one may be 0 or less. */
    double ortho_size;
    double post_process; /* A weight for the game's own use. */
    jibarm_color fade_color;
    double fade_opacity;
    double volume;
    jibarm_color color_scale;
    jibarm_bool hide_subject; /* The camera is too close to draw it. */
    jibarm_bool cramped;      /* The near distance was shortened to fit. */
    /* The picture's center line as it would be with no shakes: where to aim a weapon. */
    jibarm_vec3 aim_origin, aim_direction;
    jibarm_bool cut;        /* It does not continue the view before: reset motion blur and temporal antialiasing. */
    jibarm_bool underwater; /* The whole picture is below the surface of a water zone. */
    double subject_opacity; /* Eases to 0 as the camera comes close, and is smoother to draw by than `hide_subject`. */
    /* The same field of view as a lens, in millimeters. The sensor has the shape of `aspect`. */
    double focal_length, sensor_width, sensor_height;
    double focus_distance; /* The depth that is sharp; 0 is none. */
    double aperture;       /* The f-stop. At 0 everything is sharp, and it comes down from very large in a blend. */
    /* The picture is moved right and up by this much of its own width and height, and the camera is not turned. */
    double shift_x, shift_y;
} jibarm_view;

jibarm_status jibarm_view_init(jibarm_view *view, uint32_t size);

/* The result of the last update. */
jibarm_status jibarm_camera_get_view(jibarm_camera *camera, jibarm_view *view);
/* The result of the update before, for motion vectors. Its fade, tint and subject's opacity are the present ones. */
jibarm_status jibarm_camera_get_previous_view(jibarm_camera *camera, jibarm_view *view);
/* The mode on top of the stack, or "". The name lives until the camera has another bundle. */
jibarm_status jibarm_camera_get_mode(jibarm_camera *camera, const char **mode);

typedef struct jibarm_share
{
    const char *mode; /* Lives until the camera has another bundle. */
    double share;
} jibarm_share;

/* The modes that make up the player's view, from the top down. Their shares add up to 1. */
jibarm_status jibarm_camera_get_stack(jibarm_camera *camera, jibarm_share *shares, uint32_t capacity, uint32_t *count);
/* How much of the view, from 0 to 1, comes from modes whose tag is within this one, such as "Camera.Aim". */
jibarm_status jibarm_camera_get_tag_share(jibarm_camera *camera, const char *tag, double *share);
/* A named output of the modes, blended by share, or else of the graph. */
jibarm_status jibarm_camera_get_output(jibarm_camera *camera, const char *output, double *value);

typedef struct jibarm_occluder
{
    uint64_t object;
    double opacity; /* Eases to 0 while it hides the subject, and back to 1, where it leaves the list. */
} jibarm_occluder;

/* Up to 16 things between the camera and the subject, characters and ignored objects too, for the game to fade. */
jibarm_status jibarm_camera_get_occluders(jibarm_camera *camera, jibarm_occluder *occluders, uint32_t capacity,
                                          uint32_t *count);

/* Later versions may add types: skip those that you do not know. */
typedef int32_t jibarm_event_type;
enum {
    JIBARM_EVENT_MODE_ACTIVATED = 0,
    JIBARM_EVENT_MODE_DEACTIVATED = 1,
    JIBARM_EVENT_STATE_ENTERED = 2, /* The name is "layer/state/substate". */
    JIBARM_EVENT_ACTION_PRESSED = 3,
    JIBARM_EVENT_ACTION_RELEASED = 4,
    JIBARM_EVENT_TARGET_REACHED = 5, /* The view has finished its way to this target. */
    JIBARM_EVENT_ZONE_ENTERED = 6,
    JIBARM_EVENT_ZONE_LEFT = 7,
    JIBARM_EVENT_STAGE_REACHED = 8,  /* With `wait_for_player`. The name is such as "player/ready". */
    JIBARM_EVENT_NETWORK_REPORT = 9, /* There is a new one to send. The name is empty. */
    JIBARM_EVENT_WARNING = 10,       /* Probably a mistake, such as a misspelled tag. The name says what; log it. */
    JIBARM_EVENT_SHOT_STARTED = 11,  /* The name is the mode that was chosen for it. */
    JIBARM_EVENT_SHOT_HELD = 12,     /* It has played, and waits for next_shot. */
    JIBARM_EVENT_CUE = 13,
    JIBARM_EVENT_SEQUENCE_ENDED = 14 /* Also when it was skipped, stopped or replaced. */
};

typedef struct jibarm_event
{
    jibarm_event_type type;
    uint32_t reserved;
    const char *name; /* Lives until the next update, or a copy into the camera. */
} jibarm_event;

/* What happened in the last update, and between it and the one before. */
jibarm_status jibarm_camera_get_events(jibarm_camera *camera, jibarm_event *events, uint32_t capacity, uint32_t *count);

/* The view, small enough to send to a server many times a second. */
typedef struct jibarm_network_report
{
    uint32_t size;
    uint32_t rotation; /* Yaw and pitch in 16 bits each; roll is dropped. */
    jibarm_vec3 position;
} jibarm_network_report;

jibarm_status jibarm_network_report_init(jibarm_network_report *report, uint32_t size);

/* The latest one. The project's `network` settings say when one is made; before the first it is JIBARM_ERROR_STATE. */
jibarm_status jibarm_camera_get_network_report(jibarm_camera *camera, jibarm_network_report *report);
/* On the machine that receives a report: its rotation, in the space of any camera in the same level. */
jibarm_status jibarm_camera_unpack_rotation(jibarm_camera *camera, uint32_t packed, jibarm_quat *rotation);

/* Later versions may add kinds. */
typedef int32_t jibarm_line_kind;
enum {
    JIBARM_LINE_STAGE = 0,     /* One step of the way from the subject's center to the eye: pivot, lag, arm... */
    JIBARM_LINE_FEELER = 1,    /* A collision query's path, as far as it was free. */
    JIBARM_LINE_BLOCKED = 2,   /* The rest of that path. */
    JIBARM_LINE_NEAR_PLANE = 3 /* An edge of the pyramid that the guard keeps clear. */
};

typedef struct jibarm_line
{
    jibarm_vec3 from, to;
    jibarm_line_kind kind;
    uint32_t color; /* 0xRRGGBB */
} jibarm_line;

/* While this is on, each update leaves lines that show why the view is where it is. It starts off. */
jibarm_status jibarm_camera_set_debug(jibarm_camera *camera, jibarm_bool on);
jibarm_status jibarm_camera_get_debug_lines(jibarm_camera *camera, jibarm_line *lines, uint32_t capacity,
                                            uint32_t *count);

/* ---- Recording ---- */

/* Records every request and update from here on, as a take with this id, and changes nothing in the camera. When the
 * take is as large as the tools can open, it ends with a JIBARM_EVENT_WARNING, and the game goes on. */
jibarm_status jibarm_camera_start_recording(jibarm_camera *camera, const char *id);
/* Gives the take as JSON, to save in the project's folder. The text lives until the next start_recording. */
jibarm_status jibarm_camera_stop_recording(jibarm_camera *camera, const char **text);

/* Always keeps the last `seconds` of play, up to 600, so that a tester can save a fault after seeing it; 0 stops. It
 * sets aside room for `calls_per_second` updates and changes, and then allocates nothing. 0 is 1,000, which takes
 * about 0.4 MB a second. A game that makes more keeps less time, and gets one JIBARM_EVENT_WARNING. */
jibarm_status jibarm_camera_keep_recent(jibarm_camera *camera, double seconds, uint32_t calls_per_second);
/* Gives what has been kept as a take with this id, and goes on keeping. The text lives until the next get_recent. */
jibarm_status jibarm_camera_get_recent(jibarm_camera *camera, const char *id, const char **text);

/* ---- The live link ---- */

/* The editor tunes a running game, and shows its camera, over a WebSocket that the game opens to ws://127.0.0.1:PORT.
 * Jibarm has no socket of its own: carry each message as one binary message. Leave the link out of a release build. */
enum { JIBARM_LINK_PORT = 47474, JIBARM_LINK_LONGEST_MESSAGE = 8388608 };

/* Call this each time the socket has connected. The editor lists the camera by `name`. `code` is the editor's pairing
 * code for a game on another machine, and may be null. While linked, give each hit its object's name. */
jibarm_status jibarm_camera_link_open(jibarm_camera *camera, const char *name, const char *code);
/* Call this when the socket has closed. The modes, parameters, shakes and sequences that the editor asked for end, and
 * its last settings stay. */
jibarm_status jibarm_camera_link_close(jibarm_camera *camera);
/* Takes a message from the editor, and may call the collision callbacks. When that brings new settings, which the
 * camera keeps over set_bundle's until the link closes, *bundle is a new handle to them and otherwise null; `bundle`
 * may be null. After an error, log it and close the socket: JIBARM_ERROR_STATE is the editor's refusal, with its
 * reason. */
jibarm_status jibarm_camera_link_receive(jibarm_camera *camera, const uint8_t *message, uint32_t length,
                                         jibarm_bundle **bundle);
/* The next message for the editor, which lives until the next call; `length` is 0 when there is none. Ask after each
 * update until there is none, but not while the socket is backed up: the camera holds 1 MB, and then drops it. */
jibarm_status jibarm_camera_link_next_message(jibarm_camera *camera, const uint8_t **message, uint32_t *length);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
