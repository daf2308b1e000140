#include <jibarm/jibarm.h>

#include <stdio.h>

int main(void)
{
    static const char mode[] =
        "{\"kind\": \"mode\", \"version\": 1, \"id\": \"m\", \"arm\": {\"offset\": [-300, 0, 0]}}";
    jibarm_bundle *bundle = NULL;
    jibarm_camera *camera = NULL;
    jibarm_subject subject;
    jibarm_view view;
    if (jibarm_subject_init(&subject, sizeof subject) || jibarm_view_init(&view, sizeof view) ||
        jibarm_bundle_load(mode, sizeof mode, NULL, &bundle) || jibarm_camera_create(bundle, NULL, &camera) ||
        jibarm_camera_set_subject(camera, &subject) || jibarm_camera_update(camera, 0.01) ||
        jibarm_camera_get_view(camera, &view) || jibarm_camera_destroy(camera) || jibarm_bundle_destroy(bundle)) {
        puts(jibarm_last_error());
        return 1;
    }
    printf("%s: %g %g %g\n", jibarm_version(), view.position.x, view.position.y, view.position.z);
    return 0;
}
