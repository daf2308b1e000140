#include "bindings/godot/node/EditorLink.h"

namespace jibarm::godot {

namespace {

constexpr std::chrono::seconds retryInterval(1);
/// Past its time to retry. A machine that is switched off never answers.
constexpr std::chrono::seconds patience(4);
constexpr int mostBacklog = 64 << 10;

} // namespace

EditorLink::EditorLink(Variant node, jibarm_camera *camera, Route route)
    : m_node(std::move(node)), m_camera(camera), m_route(std::move(route))
{}

EditorLink::~EditorLink()
{
    close();
}

EditorLink::State EditorLink::state() const
{
    return m_peer ? State(m_peer.call("get_ready_state"_n).to<int>()) : State::Closed;
}

bool EditorLink::poll()
{
    if (!m_peer && Clock::now() >= m_nextTry)
        connect();
    if (!m_peer)
        return false;
    m_peer.call("poll"_n);
    const State now = state();
    if (now == State::Connecting && Clock::now() < m_nextTry + patience)
        return false;
    if (now != State::Open) {
        close();
        return false;
    }
    if (!std::exchange(m_isOpen, true)) {
        m_peer.call("set_no_delay"_n, true);
        jibarm_camera_link_open(m_camera, m_route.name.c_str(), m_route.code.c_str());
    }
    return m_peer.call("get_available_packet_count"_n).to<int>() > 0;
}

void EditorLink::connect()
{
    m_nextTry = Clock::now() + retryInterval;
    m_peer = Variant::create("WebSocketPeer"_n);
    if (m_peer) {
        m_peer.call("set_inbound_buffer_size"_n, int(JIBARM_LINK_LONGEST_MESSAGE));
        m_peer.call("set_outbound_buffer_size"_n, JIBARM_LINK_LONGEST_MESSAGE + mostBacklog);
    }
    // Godot would complain of these at every try.
    const bool isAddress = m_route.address.starts_with("ws://") || m_route.address.starts_with("wss://");
    constexpr int invalidParameter = 31;
    if (m_peer && isAddress && m_peer.call("connect_to_url"_n, m_route.address).to<int>() != invalidParameter)
        return;
    tell(m_peer ? "the link's address must be like ws://127.0.0.1:47474, and not \"" + m_route.address + "\""
                : "the link needs a Godot that has the websocket module");
    m_peer = {};
    m_nextTry = Clock::time_point::max();
}

void EditorLink::receive(const std::function<void(jibarm_bundle *)> &adopt)
{
    while (m_isOpen && m_peer.call("get_available_packet_count"_n).to<int>() > 0) {
        const Variant packet = m_peer.call("get_packet"_n);
        const std::span<const uint8_t> bytes = packet.bytes();
        jibarm_bundle *bundle = nullptr;
        if (jibarm_camera_link_receive(m_camera, bytes.data(), uint32_t(bytes.size()), &bundle) != JIBARM_OK) {
            tell(jibarm_last_error());
            close();
        } else if (bundle) {
            m_isLinked = true;
            m_toldProblem.clear();
            adopt(bundle);
        }
    }
}

void EditorLink::send()
{
    while (m_isOpen && state() == State::Open &&
           m_peer.call("get_current_outbound_buffered_amount"_n).to<int>() < mostBacklog) {
        const uint8_t *message = nullptr;
        uint32_t length = 0;
        if (jibarm_camera_link_next_message(m_camera, &message, &length) != JIBARM_OK || length == 0)
            return;
        m_peer.call("put_packet"_n, Variant::fromBytes({message, length}));
    }
}

void EditorLink::close()
{
    // Freeing the peer ends its connection.
    m_peer = {};
    m_isLinked = false;
    if (std::exchange(m_isOpen, false)) {
        jibarm_camera_link_close(m_camera);
        m_nextTry = Clock::now() + retryInterval;
    }
}

void EditorLink::tell(const std::string &problem)
{
    if (std::exchange(m_toldProblem, problem) != problem)
        reportWarning(m_node, problem);
}

} // namespace jibarm::godot
