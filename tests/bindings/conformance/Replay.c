/* The C host: conformance_replay BUNDLE SPACE ASPECT [LEVEL BLOCKERS] < calls. calls.mjs describes the calls. */
#include "LevelCollision.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MaxNumbers = 10, MaxLine = 1024, MaxBundle = 1 << 20 };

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

static jibarm_status perform(jibarm_camera *camera, const char *call, const char *a, const char *b, const double *n)
{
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
    if (strcmp(call, "update") != 0)
        stop("there is no such call");
    return update(camera, n[0]);
}

static void performLine(jibarm_camera *camera, char *line)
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
    check(perform(camera, call, a, b, numbers));
}

int main(int argc, char **argv)
{
    if (argc != 4 && argc != 6)
        stop("usage: conformance_replay BUNDLE SPACE ASPECT [LEVEL BLOCKERS]");
    jibarm_bundle *bundle = loadBundle(argv[1]);
    jibarm_camera_options options;
    check(jibarm_camera_options_init(&options, sizeof options));
    options.space = (jibarm_space)strtol(argv[2], NULL, 10);
    jibarm_camera *camera = NULL;
    check(jibarm_camera_create(bundle, &options, &camera));
    check(jibarm_camera_set_aspect(camera, strtod(argv[3], NULL)));

    void *level = NULL;
    if (argc == 6) {
        level = openLevel(argv[4], argv[5], options.space);
        if (!level)
            stop("cannot load the level");
        check(jibarm_camera_set_collision(camera, sweepLevel, overlapLevel, level));
    }
    char line[MaxLine];
    while (fgets(line, sizeof line, stdin))
        performLine(camera, line);

    check(jibarm_camera_destroy(camera));
    check(jibarm_bundle_destroy(bundle));
    closeLevel(level);
    return 0;
}
