/* The C host: conformance_replay BUNDLE SPACE ASPECT [LEVEL BLOCKERS] < calls. calls.mjs describes the calls. */
#include "LevelCollision.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MaxNumbers = 10, MaxItems = 64, MaxLine = 1024, MaxBundle = 1 << 20 };

typedef struct Game
{
    jibarm_bundle *bundle;
    jibarm_space space;
    double aspect;
    void *level;
    jibarm_camera *camera;
    jibarm_camera *saved;
} Game;

static void stop(const char *why)
{
    (void)fprintf(stderr, "%s\n", why);
    exit(1);
}

static void check(jibarm_status status)
{
    if (status != JIBARM_OK)
        stop(jibarm_last_error());
}

static jibarm_bundle *loadBundle(const char *path)
{
    static char text[MaxBundle];
    jibarm_bundle *bundle = NULL;
    FILE *file = fopen(path, "rb");
    if (!file)
        stop("cannot open the bundle");
    const size_t length = fread(text, 1, sizeof text, file);
    (void)fclose(file);
    check(jibarm_bundle_load(text, (uint32_t)length, path, &bundle));
    return bundle;
}

static jibarm_bool modifyView(void *user, const char *modifier, double strength, double dt, jibarm_modified_view *view)
{
    (void)user;
    view->fov -= strength * (double)strlen(modifier);
    view->position.y += dt;
    return strength == 1;
}

static void modifyLook(void *user, const char *modifier, double strength, jibarm_angles *turn)
{
    (void)user;
    turn->yaw *= 1 - strength / (double)strlen(modifier);
}

static jibarm_status create(Game *game, jibarm_bool waits, jibarm_role role)
{
    jibarm_camera_options options;
    check(jibarm_camera_options_init(&options, sizeof options));
    options.space = game->space;
    options.wait_for_player = waits;
    options.role = role;
    if (game->camera)
        check(jibarm_camera_destroy(game->camera));
    check(jibarm_camera_create(game->bundle, &options, &game->camera));
    check(jibarm_camera_set_aspect(game->camera, game->aspect));
    if (game->level)
        check(jibarm_camera_set_collision(game->camera, sweepLevel, overlapLevel, game->level));
    return jibarm_camera_set_modifier_callbacks(game->camera, modifyView, modifyLook, NULL);
}

static jibarm_status swap(Game *game)
{
    jibarm_camera *original = game->camera;
    check(jibarm_camera_clone(original, &game->camera));
    return jibarm_camera_destroy(original);
}

static jibarm_status setOptions(jibarm_camera *camera, const double *n)
{
    jibarm_player_options options;
    check(jibarm_player_options_init(&options, sizeof options));
    options.mouse_x = n[0];
    options.invert_mouse_y = n[1] != 0;
    options.stick_x = n[2];
    options.aiming = n[3];
    options.look_dead_zone = n[4];
    options.fov_scale = n[5];
    options.shake_scale = n[6];
    return jibarm_camera_set_player_options(camera, &options);
}

static jibarm_status setOffset(jibarm_camera *camera, const double *n)
{
    jibarm_offset offset;
    check(jibarm_offset_init(&offset, sizeof offset));
    offset.forward = n[0];
    offset.right = n[1];
    offset.up = n[2];
    offset.turn.yaw = n[3];
    offset.fov = n[4];
    return jibarm_camera_set_offset(camera, &offset);
}

static jibarm_status addModifier(jibarm_camera *camera, const char *name, const double *n)
{
    jibarm_modifier modifier;
    check(jibarm_modifier_init(&modifier, sizeof modifier));
    modifier.priority = (int32_t)n[0];
    modifier.time_in = n[1];
    return jibarm_camera_add_modifier(camera, name, &modifier);
}

static jibarm_status setTarget(jibarm_camera *camera, const char *name, const double *n)
{
    jibarm_target target;
    check(jibarm_target_init(&target, sizeof target));
    target.position = (jibarm_vec3){n[0], n[1], n[2]};
    target.radius = n[3];
    target.half_height = n[4];
    target.object = (uint64_t)n[5];
    target.rotation = (jibarm_quat){n[6], n[7], n[8], n[9]};
    return jibarm_camera_set_target(camera, name, &target, NULL);
}

static jibarm_status printMark(jibarm_bundle *bundle, const char *object)
{
    jibarm_mark mark = JIBARM_MARK_NONE;
    check(jibarm_bundle_get_mark(bundle, "", object, &mark));
    printf("%d\n", mark);
    return JIBARM_OK;
}

static void printVector(jibarm_vec3 v)
{
    printf(" %.17g %.17g %.17g", v.x, v.y, v.z);
}

static void printLists(jibarm_camera *camera)
{
    jibarm_share shares[MaxItems];
    jibarm_override overrides[MaxItems];
    jibarm_event events[MaxItems];
    uint32_t count = 0;
    check(jibarm_camera_get_stack(camera, shares, MaxItems, &count));
    for (uint32_t i = 0; i < count; ++i)
        printf(" %s %.17g", shares[i].mode, shares[i].share);
    check(jibarm_camera_get_overrides(camera, overrides, MaxItems, &count));
    for (uint32_t i = 0; i < count; ++i)
        printf(" %s %s %d", overrides[i].owner, overrides[i].mode, overrides[i].from_action);
    check(jibarm_camera_get_events(camera, events, MaxItems, &count));
    for (uint32_t i = 0; i < count; ++i)
        printf(" %d %s", events[i].type, events[i].name);
}

static jibarm_status report(jibarm_camera *camera)
{
    jibarm_view view;
    jibarm_stage stages[2];
    jibarm_network_report sent;
    check(jibarm_view_init(&view, sizeof view));
    check(jibarm_camera_get_view(camera, &view));
    check(jibarm_camera_get_stages(camera, &stages[0], &stages[1]));
    printf("%d %d %d", view.cut, stages[0], stages[1]);
    printVector(view.aim_origin);
    printVector(view.aim_direction);
    check(jibarm_camera_get_previous_view(camera, &view));
    printVector(view.position);
    check(jibarm_network_report_init(&sent, sizeof sent));
    if (jibarm_camera_get_network_report(camera, &sent) == JIBARM_OK) {
        jibarm_quat rotation;
        check(jibarm_camera_unpack_rotation(camera, sent.rotation, &rotation));
        printf(" %u %.17g", sent.rotation, rotation.y);
        printVector(sent.position);
    }
    printLists(camera);
    printf("\n");
    return JIBARM_OK;
}

static jibarm_status setSubject(jibarm_camera *camera, const double *n)
{
    jibarm_subject subject;
    check(jibarm_subject_init(&subject, sizeof subject));
    subject.position = (jibarm_vec3){n[0], n[1], n[2]};
    subject.velocity = (jibarm_vec3){n[3], n[4], n[5]};
    subject.rotation = (jibarm_quat){n[6], n[7], n[8], n[9]};
    return jibarm_camera_set_subject(camera, &subject);
}

static jibarm_status setFocus(jibarm_camera *camera, const double *n)
{
    jibarm_focus focus;
    check(jibarm_focus_init(&focus, sizeof focus));
    focus.position = (jibarm_vec3){n[0], n[1], n[2]};
    focus.radius = n[3];
    focus.object = (uint64_t)n[4];
    return jibarm_camera_set_focus(camera, &focus);
}

static jibarm_status update(jibarm_camera *camera, double dt)
{
    jibarm_view v;
    const char *mode = NULL;
    check(jibarm_camera_update(camera, dt));
    check(jibarm_view_init(&v, sizeof v));
    check(jibarm_camera_get_view(camera, &v));
    check(jibarm_camera_get_mode(camera, &mode));
    printf("%s %.17g %.17g %.17g %.17g %.17g %.17g %.17g %.17g %.17g\n", mode, v.position.x, v.position.y, v.position.z,
           v.rotation.x, v.rotation.y, v.rotation.z, v.rotation.w, v.fov, v.near_distance);
    return JIBARM_OK;
}

/* The calls that only agreement.test.mjs makes. */
static jibarm_status performExtra(Game *game, const char *call, const char *a, const char *b, const double *n)
{
    jibarm_camera *camera = game->camera;
    const char *nameOrNull = strcmp(a, "-") == 0 ? NULL : a;
    if (strcmp(call, "waiting") == 0)
        return create(game, 1, (jibarm_role)n[0]);
    if (strcmp(call, "supply") == 0)
        return jibarm_camera_supply(camera, (jibarm_fact)n[0]);
    if (strcmp(call, "request") == 0)
        return jibarm_camera_request(camera, a);
    if (strcmp(call, "save") == 0)
        return jibarm_camera_clone(camera, &game->saved);
    if (strcmp(call, "restore") == 0)
        return jibarm_camera_copy(camera, game->saved);
    if (strcmp(call, "swap") == 0)
        return swap(game);
    if (strcmp(call, "options") == 0)
        return setOptions(camera, n);
    if (strcmp(call, "shift") == 0)
        return jibarm_camera_shift_origin(camera, &(jibarm_vec3){n[0], n[1], n[2]});
    if (strcmp(call, "rebind") == 0)
        return jibarm_camera_rebind(camera, "character", a, b);
    if (strcmp(call, "control") == 0)
        return jibarm_camera_set_control(camera, a, n[0] != 0);
    if (strcmp(call, "tag") == 0)
        return jibarm_camera_add_tag(camera, a);
    if (strcmp(call, "stack") == 0)
        return jibarm_camera_set_stack_enabled(camera, n[0] != 0);
    if (strcmp(call, "offset") == 0)
        return setOffset(camera, n);
    if (strcmp(call, "noOffset") == 0)
        return jibarm_camera_set_offset(camera, NULL);
    if (strcmp(call, "fovOffset") == 0)
        return jibarm_camera_add_fov_offset(camera, n[0]);
    if (strcmp(call, "lockFov") == 0)
        return jibarm_camera_lock_fov(camera, n[0]);
    if (strcmp(call, "addModifier") == 0)
        return addModifier(camera, a, n);
    if (strcmp(call, "removeModifier") == 0)
        return jibarm_camera_remove_modifier(camera, a);
    if (strcmp(call, "interface") == 0)
        return jibarm_camera_set_interface(camera, nameOrNull);
    if (strcmp(call, "protect") == 0)
        return jibarm_camera_protect(camera, nameOrNull);
    if (strcmp(call, "mark") == 0)
        return printMark(game->bundle, a);
    if (strcmp(call, "report") != 0)
        stop("there is no such call");
    return report(camera);
}

static jibarm_status perform(Game *game, const char *call, const char *a, const char *b, const double *n)
{
    jibarm_camera *camera = game->camera;
    if (strcmp(call, "aim") == 0)
        return jibarm_camera_set_aim(camera, &(jibarm_quat){n[0], n[1], n[2], n[3]});
    if (strcmp(call, "look") == 0)
        return jibarm_camera_look(camera, n[0], n[1], n[2], n[3], n[4]);
    if (strcmp(call, "subject") == 0)
        return setSubject(camera, n);
    if (strcmp(call, "focus") == 0)
        return setFocus(camera, n);
    if (strcmp(call, "lock") == 0)
        return jibarm_camera_set_lock(camera, (uint64_t)n[0]);
    if (strcmp(call, "parameter") == 0)
        return jibarm_camera_set_parameter(camera, a, n[0]);
    if (strcmp(call, "choice") == 0)
        return jibarm_camera_set_choice(camera, a, b);
    if (strcmp(call, "override") == 0)
        return jibarm_camera_set_override(camera, a, b);
    if (strcmp(call, "clear") == 0)
        return jibarm_camera_clear_override(camera, a);
    if (strcmp(call, "shake") == 0)
        return jibarm_camera_play_shake(camera, a, n[0], &(jibarm_vec3){n[1], n[2], n[3]});
    if (strcmp(call, "action") == 0)
        return jibarm_camera_set_action(camera, a, n[0] != 0);
    if (strcmp(call, "target") == 0)
        return setTarget(camera, a, n);
    if (strcmp(call, "role") == 0)
        return jibarm_camera_bind_role(camera, a, b);
    if (strcmp(call, "sequence") == 0)
        return jibarm_camera_play_sequence(camera, a);
    if (strcmp(call, "nextShot") == 0)
        return jibarm_camera_next_shot(camera);
    if (strcmp(call, "update") == 0)
        return update(camera, n[0]);
    return performExtra(game, call, a, b, n);
}

static void performLine(Game *game, char *line)
{
    double numbers[MaxNumbers];
    const char *call = strtok(line, " ");
    const char *a = strtok(NULL, " ");
    const char *b = strtok(NULL, " ");
    char *rest = strtok(NULL, "");
    if (!call || !rest)
        stop("a call is cut short");
    for (int i = 0; i < MaxNumbers; ++i)
        numbers[i] = strtod(rest, &rest);
    check(perform(game, call, a, b, numbers));
}

int main(int argc, char **argv)
{
    if (argc != 4 && argc != 6)
        stop("usage: conformance_replay BUNDLE SPACE ASPECT [LEVEL BLOCKERS]");
    Game game = {loadBundle(argv[1]), (jibarm_space)strtol(argv[2], NULL, 10), strtod(argv[3], NULL)};
    if (argc == 6) {
        game.level = openLevel(argv[4], argv[5], game.space);
        if (!game.level)
            stop("cannot load the level");
    }
    check(create(&game, 0, JIBARM_ROLE_LOCAL));
    char line[MaxLine];
    while (fgets(line, sizeof line, stdin))
        performLine(&game, line);

    if (game.saved)
        check(jibarm_camera_destroy(game.saved));
    check(jibarm_camera_destroy(game.camera));
    check(jibarm_bundle_destroy(game.bundle));
    closeLevel(game.level);
    return 0;
}
