#include "runtime/camera/Camera.h"
#include "runtime/director/Offset.h"
#include "runtime/state/Archive.h"
#include "runtime/support/Text.h"

// Saving and loading a camera. Giving it other assets is one and then the other.

namespace jibarm {

namespace {

/// What the camera would show now, with whatever has been asked of it since its last update.
View presentView(Camera camera)
{
    camera.update(0);
    return camera.view();
}

} // namespace

void Camera::setAssets(std::shared_ptr<const CameraSet> assets, double easeTime)
{
    if (!assets)
        return;
    // A new camera has only its aim to carry over, and the audit makes a great many.
    if (!m_startup.has(Fact::Assets) && view() == View()) {
        const Aim aim = m_rig.aim();
        m_assets = std::move(assets);
        fitAssets();
        m_rig.aim() = aim;
        followLevelTint();
        return m_startup.supply(Fact::Assets, m_pending);
    }
    const bool eases = easeTime > 0 && m_rig.stack().top() >= 0;
    const View before = eases ? presentView(*this) : View();
    reportLosses(*assets);
    m_director.easeFrom({}, 0);
    Json kept;
    Archive archive = Archive::saving(kept, m_assets->symbols);
    keep(archive);
    nameEvents();
    m_assets = std::move(assets);
    load(kept);
    m_startup.supply(Fact::Assets, m_pending);
    if (eases)
        m_director.easeFrom(offsetBetween(presentView(*this), before), easeTime);
}

void Camera::fitAssets()
{
    m_rig = Rig(*m_assets, m_options.overrides, m_options.fades, m_options.groupTargets);
    m_director = Director(*m_assets, m_options.modifiers, m_options.shakes);
    m_input = InputMap(*m_assets);
}

void Camera::reportLosses(const CameraSet &next)
{
    const auto isGone = [&](int mode) { return next.symbols.find(NameKind::Mode, m_assets->modes[mode].id) < 0; };
    // A game pairs these events, so a mode that vanishes must still end.
    for (const ModeStack::Layer &layer : m_rig.stack().layers()) {
        if (isGone(layer.mode))
            m_pending.append({EventType::ModeDeactivated, layer.mode});
    }
    if (const Sequence *playing = m_rig.sequencer().sequence();
        playing && next.symbols.find(NameKind::Sequence, playing->id) < 0) {
        m_rig.sequencer().breakOff(m_pending);
        playCues();
    }
    for (const Overrides::Claim &claim : m_rig.overrides().claims()) {
        if (isGone(claim.mode))
            warn("the override of " + inQuotes(claim.owner.name) + " was dropped: there is no longer a mode " +
                 inQuotes(m_assets->modes[claim.mode].id));
    }
}

Json Camera::state() const
{
    Camera saved = *this;
    saved.m_rig.zones().chooseLevel();
    if (m_ownModifiers)
        saved.m_director.modifiers().holdOwnEffects();
    Json json;
    Archive archive = Archive::saving(json, m_assets->symbols);
    saved.keep(archive);
    return json;
}

void Camera::load(const Json &state)
{
    Archive archive = Archive::loading(state, m_assets->symbols);
    keep(archive);
    m_explanation.feelers.clear();
    followLevelTint();
}

void Camera::keep(Archive &archive)
{
    constexpr size_t one = 1;
    constexpr size_t most = 4096;
    archive.keep("maxOverrides", m_options.overrides, one, std::max(most, m_options.overrides));
    archive.keep("maxShakes", m_options.shakes, one, most);
    archive.keep("maxFades", m_options.fades, one, most);
    archive.keep("maxFocuses", m_options.groupTargets, one, most);
    if (archive.isLoading()) {
        fitAssets();
        m_upright = {};
        m_moveBasis = {};
        m_playerOptions = {};
        m_nextSubject = {};
        m_ridden = m_protected = {};
        m_subject.reset();
        m_lastPlatform.reset();
        m_lastShot.reset();
        m_surroundings.ignored.reset();
    }
    archive.keepPart("startup", m_startup);
    archive.keep("aspect", m_screenAspect, 0.01, 100.0);
    archive.keep("options", m_playerOptions);
    archive.keep("subject", m_subject);
    archive.keep("nextSubject", m_nextSubject);
    archive.keep("upright", m_upright);
    archive.keep("ride", m_ridden);
    archive.keep("protect", m_protected);
    archive.keep("ignore", m_surroundings.ignored);
    archive.keep("lastPlatform", m_lastPlatform);
    archive.keep("lastShot", m_lastShot);
    archive.keep("levelTint", m_levelTint);
    archive.keep("network", m_network);
    archive.keepPart("move", m_moveBasis);
    archive.keepPart("input", m_input);
    archive.keepPart("rig", m_rig);
    archive.keepPart("director", m_director);
}

} // namespace jibarm
