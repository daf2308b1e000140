#include "bench/core/Wanderer.h"

#include "bench/core/Levels.h"
#include "project/Project.h"
#include "runtime/requests/Apply.h"
#include "support/Files.h"

#include <nlohmann/json.hpp>

namespace jibarm::bench {

namespace {

std::shared_ptr<const CameraSet> makeBusyCameras()
{
    const std::filesystem::path folder = freshProject("busy", "locomotion");
    const Json blend{{"time", 1}, {"shape", "smooth"}};
    Json follow = Json::parse(test::contentsOf(folder / "modes/follow.json"));
    follow["collision"] = {{"type", "feelers"}, {"set", "wide"}};
    follow["blend"] = blend;
    const Json close{{"kind", "mode"},
                     {"version", 1},
                     {"id", "close"},
                     {"extends", "follow"},
                     {"arm", {{"offset", {-200, 60, 20}}}},
                     {"lens", {{"fov", 70}}}};
    writeFiles({{folder / "modes/follow.json", follow.dump()}, {folder / "modes/close.json", close.dump()}});
    FileError error;
    const Compiled compiled = compileProject(openProject(folder, error).value());
    if (!compiled.cameras)
        throw std::runtime_error(compiled.diagnostics.front().message);
    return compiled.cameras;
}

} // namespace

std::shared_ptr<const CameraSet> busyCameras()
{
    static const std::shared_ptr<const CameraSet> cameras = makeBusyCameras();
    return cameras;
}

Wanderer::Wanderer(std::shared_ptr<const CameraSet> cameras, std::shared_ptr<const Level> level)
    : m_playtest(std::move(cameras), {.level = std::move(level), .hasProps = false})
{
    m_playtest.holdSticks({1, 0}, {});
}

double Wanderer::between(double low, double high)
{
    return lerp(low, high, double(m_random()) / std::mt19937::max());
}

void Wanderer::chooseAnew()
{
    Camera &camera = m_playtest.camera();
    const Subject subject = m_playtest.subject();
    const Vec3 home = m_playtest.scenery().level->spawn() - subject.position;
    m_turnRate.pitch = between(-35, 15) - camera.controlRotation().pitch;
    m_turnRate.yaw = glm::length(subject.velocity) < 100 ? between(90, 240) : between(-60, 60);
    // Open ground would flatter every query.
    if (glm::length(home) > 2500)
        m_turnRate.yaw = wrapAngle(headingOf(home).yaw - camera.controlRotation().yaw);

    for (const char *name : {"sprint", "aim"})
        between(0, 1) < 0.2 ? apply(camera, requests::Press{name}) : apply(camera, requests::Release{name});
    apply(camera, requests::Set{{"stance", Name(between(0, 1) < 0.15 ? "crouch" : "stand")}});
}

void Wanderer::playFrame()
{
    if (m_frames++ % 45 == 0)
        chooseAnew();
    Camera &camera = m_playtest.camera();
    camera.setControlRotation(camera.controlRotation() + m_turnRate * frameTime);
    m_playtest.advanceTo(double(m_frames) * frameTime);
}

} // namespace jibarm::bench
