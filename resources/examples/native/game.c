/* A small game around exported cameras. Usage: game CAMERAS.JSON
 * Walk and aim with the project's own bindings. F9 starts and stops recording played.json, and Esc quits. */
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_opengl.h>
#include <jibarm/jibarm.h>

/* In meters with Y up. They stand where the sample level has its floor, doorway, corridor and pillars. */
static const struct Box
{
    double low[3], high[3], color[3];
} boxes[] = {
    {{-18, -1, -42}, {18, 0, 8}, {.55, .6, .58}},        {{-2.5, 0, -10.4}, {-.7, 2.3, -10}, {1, .7, .45}},
    {{.7, 0, -10.4}, {2.5, 2.3, -10}, {1, .7, .45}},     {{-2.5, 2.3, -10.4}, {2.5, 3.2, -10}, {1, .7, .45}},
    {{-1.4, 0, -26}, {-1.1, 3, -15}, {.5, .7, 1}},       {{1.1, 0, -26}, {1.4, 3, -15}, {.5, .7, 1}},
    {{-1.4, 3, -26}, {1.4, 3.3, -15}, {.5, .7, 1}},      {{-6.4, 0, -10.4}, {-5.6, 4, -9.6}, {.3, .8, .75}},
    {{-6.4, 0, -14.4}, {-5.6, 4, -13.6}, {.3, .8, .75}}, {{12, 0, -23}, {16, 2, -19}, {.6, .8, .5}},
};

/* The camera's one question. A box grown by the radius stands in for the sphere's exact contact. */
static jibarm_bool sweep(void *user, const jibarm_sweep *path, const jibarm_filter *filter, jibarm_hit *hit)
{
    const double from[] = {path->from.x, path->from.y, path->from.z}, to[] = {path->to.x, path->to.y, path->to.z};
    (void)user;
    hit->fraction = 2;
    for (size_t i = 0; filter->world && i < SDL_arraysize(boxes); ++i) {
        double enter = 0, leave = 1;
        for (int axis = 0; axis < 3; ++axis) {
            const double step = to[axis] != from[axis] ? to[axis] - from[axis] : 1e-12;
            const double low = (boxes[i].low[axis] - path->radius - from[axis]) / step;
            const double high = (boxes[i].high[axis] + path->radius - from[axis]) / step;
            enter = SDL_max(enter, SDL_min(low, high));
            leave = SDL_min(leave, SDL_max(low, high));
        }
        if (enter <= leave)
            hit->fraction = SDL_min(hit->fraction, enter);
    }
    return hit->fraction <= 1;
}

/* Loads the export whenever it has changed. A bad one leaves the camera as it is. */
static void reload(const char *path, jibarm_camera **camera)
{
    static Uint32 known;
    jibarm_camera_options options;
    jibarm_camera_options_init(&options, sizeof options);
    options.space = JIBARM_SPACE_GLTF;
    size_t length = 0;
    char *text = SDL_LoadFile(path, &length);
    if (text && SDL_crc32(1, text, length) != known) {
        known = SDL_crc32(1, text, length);
        jibarm_bundle *bundle = NULL;
        SDL_Log("%s", jibarm_bundle_load(text, (uint32_t)length, path, &bundle) ? jibarm_last_error() : "Loaded");
        if (bundle && *camera)
            jibarm_camera_set_bundle(*camera, bundle, 0.3);
        else if (bundle)
            jibarm_camera_create(bundle, &options, camera);
        jibarm_bundle_destroy(bundle);
    }
    SDL_free(text);
}

static void toggleRecording(jibarm_camera *camera)
{
    const char *take = NULL;
    if (jibarm_camera_stop_recording(camera, &take) != JIBARM_OK) {
        SDL_Log("%s", jibarm_camera_start_recording(camera, "played") ? jibarm_last_error() : "Recording");
        return;
    }
    SDL_RWops *file = SDL_RWFromFile("played.json", "wb");
    const int wrote = file && SDL_RWwrite(file, take, SDL_strlen(take), 1);
    SDL_Log("%s", file && SDL_RWclose(file) == 0 && wrote ? "Saved played.json" : SDL_GetError());
}

static void drawBox(const struct Box *box)
{
    glBegin(GL_QUADS);
    for (int i = 0; i < 24; ++i) {
        const int axis = i / 8, isHigh[] = {i / 4 % 2, (i + 1) / 2 % 2, i / 2 % 2};
        const double light = axis == 1 ? .55 + .45 * isHigh[0] : .7 + .07 * axis;
        double corner[3];
        for (int k = 0; k < 3; ++k)
            corner[(axis + k) % 3] = (isHigh[k] ? box->high : box->low)[(axis + k) % 3];
        glColor3d(box->color[0] * light, box->color[1] * light, box->color[2] * light);
        glVertex3dv(corner);
    }
    glEnd();
}

static void draw(const jibarm_view *view, jibarm_vec3 hero)
{
    const jibarm_vec3 r = view->right, u = view->up, f = view->forward;
    const double top = view->orthographic ? view->ortho_size : view->near_distance * SDL_tan(view->fov * M_PI / 360);
    glClearColor(.62F, .76F, .9F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glLoadIdentity();
    (view->orthographic ? glOrtho : glFrustum)(-top * view->aspect, top * view->aspect, -top, top, view->near_distance,
                                               view->far_distance);
    glMultMatrixd((double[]){r.x, u.x, -f.x, 0, r.y, u.y, -f.y, 0, r.z, u.z, -f.z, 0, 0, 0, 0, 1});
    glTranslated(-view->position.x, -view->position.y, -view->position.z);
    for (size_t i = 0; i < SDL_arraysize(boxes); ++i)
        drawBox(&boxes[i]);
    for (int x = -18; x < 18; x += 2)
        for (int z = -42 + (x & 2); z < 8; z += 4)
            drawBox(&(struct Box){{x, 0, z}, {x + 2, .01, z + 2}, {.62, .67, .65}});
    if (!view->hide_subject)
        drawBox(&(struct Box){{hero.x - .2, 0, hero.z - .2}, {hero.x + .2, 1.7, hero.z + .2}, {.95, .3, .3}});
}

/* Walks along one axis at a time, and so slides along walls. */
static void walk(jibarm_subject *hero, jibarm_vec3 wish, double dt)
{
    const jibarm_vec3 start = hero->position, steps[] = {{wish.x * 5 * dt, 0, 0}, {0, 0, wish.z * 5 * dt}};
    for (int i = 0; i < 2; ++i) {
        const jibarm_vec3 from = hero->position, to = {from.x + steps[i].x, from.y, from.z + steps[i].z};
        if (!sweep(NULL, &(jibarm_sweep){from, to, .4}, &(jibarm_filter){.world = 1}, &(jibarm_hit){0}))
            hero->position = to;
    }
    hero->velocity = (jibarm_vec3){(hero->position.x - start.x) / dt, 0, (hero->position.z - start.z) / dt};
    const double heading = SDL_atan2(wish.x, wish.z);
    if (wish.x != 0 || wish.z != 0)
        hero->rotation = (jibarm_quat){0, SDL_sin(heading / 2), 0, SDL_cos(heading / 2)};
}

int main(int argc, char **argv)
{
    jibarm_camera *camera = NULL;
    if (argc == 2)
        reload(argv[1], &camera);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    const int middle = SDL_WINDOWPOS_CENTERED;
    SDL_Window *window = camera ? SDL_CreateWindow("Example", middle, middle, 1280, 720, SDL_WINDOW_OPENGL) : NULL;
    if (!window || !SDL_GL_CreateContext(window)) {
        SDL_Log("%s\nUsage: game CAMERAS.JSON", SDL_GetError());
        return 2;
    }
    SDL_GL_SetSwapInterval(1);
    SDL_SetRelativeMouseMode(SDL_TRUE);
    jibarm_camera_set_collision(camera, sweep, NULL, NULL);
    jibarm_subject hero;
    jibarm_subject_init(&hero, sizeof hero);
    hero.position.y = .9;
    hero.rotation = (jibarm_quat){0, 1, 0, 0};
    jibarm_view view;
    jibarm_view_init(&view, sizeof view);

    for (Uint32 last = SDL_GetTicks(), quits = 0; !quits;) {
        SDL_Delay(1);
        const Uint32 now = SDL_GetTicks();
        const double dt = (now - last) / 1000.0;
        if (now / 250 != last / 250)
            reload(argv[1], &camera);
        last = now;

        int mouseX = 0, mouseY = 0;
        const Uint32 buttons = SDL_GetRelativeMouseState(&mouseX, &mouseY);
        jibarm_camera_look(camera, mouseX, -mouseY, 0, 0, dt);
        jibarm_camera_set_control(camera, "MouseLeft", buttons & SDL_BUTTON_LMASK);
        jibarm_camera_set_control(camera, "MouseRight", buttons & SDL_BUTTON_RMASK);
        for (SDL_Event event; SDL_PollEvent(&event);) {
            quits |= event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
            if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_F9 && !event.key.repeat)
                toggleRecording(camera);
            else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
                jibarm_camera_set_control(camera, SDL_GetKeyName(event.key.keysym.sym), event.key.state);
        }
        jibarm_vec3 wish;
        jibarm_camera_steer(camera, 0, 0, &wish);
        walk(&hero, wish, dt);

        jibarm_camera_set_subject(camera, &hero);
        jibarm_camera_update(camera, dt);
        jibarm_camera_get_view(camera, &view);
        draw(&view, hero.position);
        SDL_GL_SwapWindow(window);
    }
    jibarm_camera_destroy(camera);
    SDL_Quit();
    return 0;
}
