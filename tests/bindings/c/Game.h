#pragma once

#include "support/Assets.h"
#include "support/Check.h"

#include <jibarm/jibarm.h>

#include <glm/gtc/quaternion.hpp>

#define VERIFY_OK(call) QVERIFY2((call) == JIBARM_OK, jibarm_last_error())

namespace jibarm::test {

/// Ends the test program on an error, for calls that only set a scene.
void must(jibarm_status status);

template <typename T>
T initialized(jibarm_status (*init)(T *, uint32_t))
{
    T value;
    must(init(&value, sizeof value));
    return value;
}

/// An engine's conventions as its manual states them, written apart from the library's own conversion.
struct Engine
{
    jibarm_space space = JIBARM_SPACE_UNREAL;
    Vec3 levelOrigin{}; ///< In the engine's units.
    double levelYaw = 0;

    double unit() const { return space == JIBARM_SPACE_UNREAL ? 1 : 100; }
    jibarm_vec3 offset(const Vec3 &ours) const;
    jibarm_vec3 point(const Vec3 &ours) const;
    Vec3 ours(const jibarm_vec3 &point) const;
    jibarm_quat camera(const Rotation &rotation) const;
    jibarm_quat subject(const Rotation &rotation) const;
    double fov(double reference, double aspect) const;
};

Vec3 toVec3(const jibarm_vec3 &v);
/// In degrees.
double angleBetween(const jibarm_quat &a, const jibarm_quat &b);

std::string exported(const std::vector<std::string> &assets, const std::string &file = "cameras.json");
jibarm_bundle *loaded(const std::string &text);

/// Owns a camera, whose subject stands at (0, 0, 90).
class Game
{
public:
    explicit Game(const std::string &bundleText, const Engine &engine = {},
                  jibarm_camera_options options = initialized(jibarm_camera_options_init));
    Game(const Game &) = delete;
    Game &operator=(const Game &) = delete;
    ~Game();

    operator jibarm_camera *() const { return m_camera; }
    /// Answers the camera's questions from `collision`, in the engine's space.
    void collideWith(const Collision &collision, bool answersOverlaps = true);
    void swap(const std::string &bundleText, double easeTime);

    /// Updates, and returns the view.
    jibarm_view step(double dt);
    jibarm_view view() const;
    QString mode() const;
    /// Empty while none plays. It allocates nothing.
    std::string_view sequence() const;
    double parameter(const char *name) const;
    /// Each is its type's number, a colon and its name.
    QStringList events() const;
    std::vector<jibarm_line> lines() const;

    Engine engine;
    jibarm_bundle *bundle = nullptr;
    jibarm_subject subject;

private:
    jibarm_camera *m_camera = nullptr;
    const Collision *m_collision = nullptr;
};

jibarm_view viewOf(jibarm_camera *camera);
/// Whether they are the same in every bit.
bool isSame(const jibarm_view &a, const jibarm_view &b);
/// Empty when the camera shows what the game did.
QString difference(const Camera &camera, const jibarm_view &view, const Engine &engine = {});
/// Ends the test program if the take has so much as a warning.
Take compiledTake(const char *text, const CameraSet &cameras);

/// A project that has some of everything.
std::vector<std::string> richProject();

} // namespace jibarm::test
