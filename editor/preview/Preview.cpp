#include "editor/preview/Preview.h"

#include "analysis/LevelRequest.h"
#include "runtime/fields/Tables.h"

namespace jibarm {

Preview::Preview(Document &document, QObject *parent) : QObject(parent), m_document(document)
{
    connect(&document, &Document::changed, this, &Preview::followDocument);
    followDocument();
}

void Preview::followDocument()
{
    const Compiled &project = m_document.lastGood();
    if (!project.cameras)
        return;
    LevelError error;
    if (m_playtest)
        m_playtest->setCameras(project.cameras);
    else
        m_playtest.emplace(project.cameras, loadScenery(project, {}, {}, error).value_or(Scenery()));
    emit advanced();
}

void Preview::advance(double dt)
{
    if (!m_playtest)
        return;
    m_playtest->advanceTo(m_playtest->time() + dt);
    emit advanced();
}

void Preview::fire(const Json &event)
{
    if (m_playtest)
        m_playtest->fire(readSettings<TakeEvent>(event, symbolsForTake({}, m_playtest->camera().assets().symbols)));
    advance(0);
}

int Preview::parameterIndex(const std::string &name) const
{
    return m_playtest ? m_playtest->camera().assets().symbols.find(NameKind::Parameter, name) : -1;
}

std::optional<double> Preview::parameter(const std::string &name) const
{
    const int index = parameterIndex(name);
    if (!m_playtest || index < 0)
        return std::nullopt;
    const Camera &camera = m_playtest->camera();
    return camera.rig().inputs(camera.controlRotation()).parameter(index);
}

void Preview::drive(const std::string &name, double value)
{
    const int index = parameterIndex(name);
    if (!m_playtest || index < 0)
        return;
    Camera &camera = m_playtest->camera();
    if (index == PitchParameter)
        camera.setControlRotation({value, camera.controlRotation().yaw, 0});
    else if (index < StanceParameter)
        camera.rig().parameters().force(index, value);
    else
        camera.rig().parameters().set(index, value);
    advance(0);
}

void Preview::force(const std::string &name, std::optional<double> value)
{
    if (m_playtest)
        m_playtest->camera().rig().parameters().force(parameterIndex(name), value);
    advance(0);
}

} // namespace jibarm
