#include "playtest/Playtest.h"
#include "runtime/requests/Apply.h"

// The requests that mean something to this game too, and not only to its camera.

namespace jibarm {

using namespace requests;

namespace {

/// Of two insisted requests with the same topic, only the later counts.
std::string topicOf(const Request &request)
{
    if (const auto *force = std::get_if<Force>(&request))
        return "?" + force->parameter.name.text();
    if (const auto *unforce = std::get_if<Unforce>(&request))
        return "?" + unforce->parameter.text();
    return std::holds_alternative<Aspect>(request) ? "aspect" : "level";
}

/// -1 when there is none.
int sequenceBegunBy(const Request &request, const Camera &camera)
{
    const CameraSet &assets = camera.assets();
    if (const auto *play = std::get_if<PlaySequence>(&request))
        return assets.symbols.find(NameKind::Sequence, play->sequence);

    int action = -1;
    if (const auto *press = std::get_if<Press>(&request))
        action = assets.symbols.find(NameKind::Action, press->action);
    if (const auto *key = std::get_if<KeyDown>(&request); key && !assets.sequences.empty())
        action = InputMap(camera.input()).controlDown(key->control);
    const ActionEffect *effect = valueNamed(assets.project.input.actions, {.index = action});
    const bool begins = effect && !camera.input().isHeld(action) &&
                        effect->sequence.index != camera.rig().sequencer().index() &&
                        effect->when.holds(camera.rig().inputs(camera.controlRotation()));
    return begins ? effect->sequence.index : -1;
}

} // namespace

std::string Playtest::fire(const Requests &requests)
{
    if (!m_hasAssets)
        return {};
    m_cast.move(m_camera, m_time, JumpSide::After);
    std::string first;
    for (const Request &request : requests) {
        if (std::string problem = ask(request); first.empty())
            first = std::move(problem);
        m_jumps += std::holds_alternative<Control>(request) || std::holds_alternative<WorldAim>(request);
    }
    if (m_character)
        m_character->exchangeParameters(m_camera);
    m_hasLiveRequests = true;
    return first;
}

void Playtest::insist(const Request &request)
{
    std::erase_if(m_insisted, [&](const Request &other) { return topicOf(other) == topicOf(request); });
    m_insisted.push_back(request);
    apply(m_camera, request);
}

bool Playtest::obey(const Request &request)
{
    if (const auto *offset = std::get_if<FovOffset>(&request)) {
        m_fovOffset += offset->fov;
    } else if (std::holds_alternative<FindSubject>(request)) {
        m_hasSubject = true;
    } else if (const auto *grounded = std::get_if<Grounded>(&request)) {
        m_isGrounded = grounded->grounded;
    } else if (const auto *steer = std::get_if<Steer>(&request)) {
        m_controls.holdMove(steer->stick);
    } else if (const auto *teleport = std::get_if<Teleport>(&request)) {
        const Destination &destination = teleport->destination;
        if (m_character) {
            m_character->place(destination.to, destination.yaw.value_or(subject().rotation.yaw));
            teleportCamera(destination.carry);
        }
    } else {
        return false;
    }
    return true;
}

void Playtest::castFor(const Request &request)
{
    if (const auto *bind = std::get_if<BindRole>(&request))
        m_cast.audition(m_camera, bind->role.value, m_time);
    const int index = sequenceBegunBy(request, m_camera);
    if (index < 0)
        return;

    m_cast.dismiss(m_camera);
    const Subject body = subject();
    for (const Entry<RoleSettings> &role : m_camera.assets().sequences[index].roles) {
        m_cast.audition(m_camera, role.key.name, m_time);
        if (m_camera.rig().roles().unspent(role.key.index).empty() && !role.value.player &&
            !m_camera.director().targets().named(role.key.name))
            m_cast.standIn(role, {body.position - worldUp * body.halfHeight, {0, body.rotation.yaw, 0}});
    }
    m_cast.move(m_camera, m_time, JumpSide::After);
}

std::string Playtest::ask(const Request &request)
{
    if (!m_isSubjectGiven && obey(request))
        return {};
    if (take().frames.empty())
        castFor(request);
    const Rotation aim = m_camera.controlRotation();
    const auto heldActions = [&] {
        std::array<bool, builtInActionNames.size()> held{};
        for (size_t action = 0; action < held.size(); ++action)
            held[action] = m_camera.input().isHeld(int(action));
        return held;
    };
    const auto wasHeld = heldActions();
    const bool hadSubject = m_camera.hasSubject();
    const auto ignored = m_camera.surroundings().ignored;
    Outcome outcome = apply(camera(), request);

    const bool restores = std::holds_alternative<Restore>(request);
    if (restores && m_character && m_time == 0)
        m_handover = Handover();
    for (const Request &insisted : m_insisted) {
        if (restores || (std::holds_alternative<Aspect>(request) && insisted.index() == request.index()))
            apply(m_camera, insisted);
    }
    const auto isHeld = heldActions();
    for (size_t action = 0; m_character && !restores && action < isHeld.size(); ++action) {
        if (isHeld[action] && !wasHeld[action])
            m_character->press(BuiltInAction(action));
    }
    if (m_isSubjectGiven && isContinuous(request))
        m_looked = m_looked + wrapped(m_camera.controlRotation() - aim);
    if (std::holds_alternative<Follow>(request)) {
        m_isSubjectGiven = true;
        m_character.reset();
    }
    if (const auto *lose = std::get_if<LoseTarget>(&request); lose && lose->target.is(playerTargetName))
        m_hasSubject = false;
    else if (lose && !take().targets.empty())
        m_cast.lose(lose->target);
    // The view stops dead, which is as much a jump as a cut is.
    m_jumps += (hadSubject && !m_camera.hasSubject()) || (std::holds_alternative<Stack>(request) && outcome.matters);

    if (const auto &patterns = m_camera.surroundings().ignored; patterns != ignored) {
        m_ignored.clear();
        for (size_t i = 0; patterns && m_scenery.level && i < patterns->size(); ++i) {
            const std::vector<ObjectId> matches = m_scenery.level->objectsMatching((*patterns)[i]);
            m_ignored.insert(m_ignored.end(), matches.begin(), matches.end());
        }
    }
    return std::move(outcome.problem);
}

} // namespace jibarm
