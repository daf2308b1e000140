#include "runtime/link/GameEnd.h"

#include "runtime/assets/Compile.h"
#include "runtime/assets/TakeText.h"
#include "runtime/requests/RequestFields.h"

namespace jibarm::link {

namespace {

/// Apart from any owner of the game's.
constexpr const char *editorOwner = "Jibarm's editor";

template <typename... Types>
bool isAnyOf(const Request &request)
{
    return (std::holds_alternative<Types>(request) || ...);
}

std::string firstError(const Diagnostics &diagnostics)
{
    const auto error = std::find_if(diagnostics.begin(), diagnostics.end(),
                                    [](const Diagnostic &each) { return each.severity == Severity::Error; });
    return error == diagnostics.end() ? "" : error->message;
}

} // namespace

GameEnd::GameEnd(std::string_view name, std::string_view code, std::string_view version)
{
    const Json hello{
        {"protocol", protocol}, {"version", version}, {"name", plainText(name)}, {"code", plainText(code)}};
    reply(messageOf(Message::Hello, hello.dump()));
}

void GameEnd::reply(std::string message)
{
    // The editor waits for a bundle to be taken, and can do without the rest.
    constexpr size_t mostWaiting = 16;
    if (m_replies.size() < mostWaiting)
        m_replies.push_back(std::move(message));
    else if (message[0] == char(Message::Taken))
        m_replies.back() = std::move(message);
}

std::string_view GameEnd::nextMessage(const Camera &camera)
{
    if (m_assets && !m_log.isRunning())
        m_log.start(m_bundle, camera);
    // The editor forgets the bundle before once it hears that the next has been taken, so the play comes first.
    const bool greets = !m_replies.empty() && m_replies.front()[0] == char(Message::Hello);
    if (m_log.isDue() && !greets) {
        m_log.takeMessage(m_sent);
    } else if (!m_replies.empty()) {
        m_sent.assign(m_replies.front());
        m_replies.erase(m_replies.begin());
    } else {
        m_sent.clear();
    }
    return m_sent;
}

Outcome GameEnd::receive(std::string_view message, const Host &host)
{
    Reader reader(message);
    reader.require(message.size() <= longestMessage);
    switch (reader.read<Message>()) {
    case Message::Refusal:
        return {Status::Refused, "the editor refused the link: " + plainText(reader.rest(), 1000)};
    case Message::Bundle:
        if (const auto number = reader.read<std::uint32_t>(); !reader.hasFailed()) {
            takeBundle(number, reader.rest(), host);
            return {};
        }
        break;
    case Message::Request: {
        constexpr size_t longestEvent = 16 << 10;
        if (reader.rest().size() > longestEvent)
            break;
        Diagnostics problems;
        const Requests requests = readEvent(reader.rest(), host.camera.assets().symbols, problems);
        std::string problem = firstError(problems);
        for (auto request = requests.begin(); request != requests.end() && problem.empty(); ++request)
            problem = obey(*request, host);
        if (!problem.empty())
            reply(messageOf(Message::Problem, plainText(problem, 1000)));
        return {};
    }
    case Message::Restart:
        if (m_assets)
            m_log.start(m_bundle, host.camera);
        return {};
    case Message::Correct:
        m_log.correct(host.camera);
        return {};
    case Message::Alive:
        return {};
    default:
        break;
    }
    return {Status::BadValue,
            "this is no message of the editor's in version " + std::to_string(protocol) + " of the link"};
}

void GameEnd::takeBundle(std::uint32_t number, std::string_view text, const Host &host)
{
    const Compiled loaded = loadExport(std::string(text), "the editor's cameras");
    if (loaded.cameras) {
        m_assets = loaded.cameras;
        m_bundle = number;
        host.setAssets(m_assets);
    }
    std::string taken = messageOf(Message::Taken);
    Writer(taken).plain(number);
    reply(taken.append(plainText(firstError(loaded.diagnostics), 1000)));
}

std::string GameEnd::obey(Request request, const Host &host)
{
    using namespace requests;
    if (!isAnyOf<Override, Clear, Force, Unforce, PlayShake, StopShake, BindRole, PlaySequence, NextShot, SkipSequence,
                 StopSequence>(request))
        return "the editor may show a mode, force a parameter, and play a shake or a sequence, but not ask for " +
               inQuotes(rowsOf(request).front().key);

    std::optional<Request> ending;
    if (auto *shown = std::get_if<Override>(&request))
        ending = Clear{shown->owner = editorOwner};
    if (auto *clear = std::get_if<Clear>(&request))
        clear->owner = editorOwner;
    if (const auto *shake = std::get_if<PlayShake>(&request))
        ending = StopShake{shake->shake};
    std::optional<Request> undoing = ending;
    if (const auto *force = std::get_if<Force>(&request))
        ending = undoing = Unforce{force->parameter.name};
    if (const auto *unforce = std::get_if<Unforce>(&request))
        ending = undoing = *unforce;

    // The game may have forced it first.
    const Symbols &symbols = host.camera.assets().symbols;
    const auto *lock = ending ? std::get_if<Unforce>(&*ending) : nullptr;
    if (const int index = lock ? symbols.find(NameKind::Parameter, lock->parameter) : -1; index >= 0) {
        if (const std::optional<double> own = host.camera.rig().parameters().forced(index))
            undoing = Force{setting(lock->parameter, symbols.parameters()[index].scalarOf(*own)).parameter};
    }

    constexpr size_t mostRemembered = 4096;
    if (m_undoings.size() >= mostRemembered)
        return "the editor has asked for too many different things; link again";
    Outcome outcome = host.ask(request);
    if (outcome.status == Status::Ok && ending && undoing)
        m_undoings.try_emplace(requestJson(*ending).dump(-1, ' ', false, Json::error_handler_t::replace), *undoing);
    if (const auto *play = std::get_if<PlaySequence>(&request); play && outcome.status == Status::Ok)
        m_sequence = play->sequence;
    return std::move(outcome.problem);
}

void GameEnd::withdraw(const Host &host)
{
    for (const auto &[ending, undoing] : std::exchange(m_undoings, {}))
        host.ask(undoing);
    if (const Sequence *playing = host.camera.rig().sequencer().sequence(); playing && m_sequence.is(playing->id))
        host.ask(requests::StopSequence());
}

} // namespace jibarm::link
