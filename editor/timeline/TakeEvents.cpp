#include "editor/timeline/TakeEvents.h"

#include "editor/document/FieldWords.h"
#include "editor/widgets/UserText.h"
#include "runtime/requests/Offers.h"
#include "runtime/requests/RequestFields.h"

#include <QMenu>

namespace jibarm {

namespace {

class EventMenu
{
public:
    EventMenu(Document &document, const FieldRef &events, double time)
        : m_document(document), m_events(events), m_time(time)
    {}

    void offer(QMenu &menu, const std::string &title, const Json &fields) const
    {
        menu.addAction(withoutMnemonic(QString::fromStdString(title)), &menu, [*this, fields] { add(fields); });
    }

    /// A submenu with one event for each name.
    void offerEach(QMenu &menu, const QString &title, const char *key, const std::vector<std::string> &names) const
    {
        QMenu *each = menu.addMenu(title);
        for (const std::string &name : names)
            offer(*each, name, {{key, name}});
        each->menuAction()->setVisible(!names.empty());
    }

private:
    void add(const Json &fields) const
    {
        Json event{{"t", numberJson(m_time)}};
        event.update(fields);
        size_t index = 0;
        if (!m_document.asset(m_events.asset))
            return;
        m_document.edit(QObject::tr("Add an Event"), [&](Edit &edit) {
            edit.change(m_events.asset, [&](Json &take) {
                Json &list = take["events"] =
                    take.contains("events") && take["events"].is_array() ? Json(take["events"]) : Json::array();
                while (index < list.size() && list[index].is_object() && list[index].value("t", Json(0)) <= m_time)
                    ++index;
                list.insert(list.begin() + std::ptrdiff_t(index), event);
            });
        });
        m_document.select(m_events / index);
    }

    Document &m_document;
    FieldRef m_events;
    double m_time;
};

} // namespace

FieldRef openTakesEvents(const Document &document, const Preview &preview)
{
    const bool isAsset = !preview.takeId().empty() && !preview.isTakeUnsaved();
    return {isAsset ? document.find(AssetKind::Take, preview.takeId()) : AssetId::None, "/events"};
}

std::optional<FieldRef> eventNear(const Document &document, const Preview &preview, double time, double reach)
{
    const FieldRef list = openTakesEvents(document, preview);
    const Asset *take = document.asset(list.asset);
    const Json *events = take ? memberOf(*take->json, "events") : nullptr;
    std::optional<FieldRef> nearest;
    for (size_t i = 0; events && events->is_array() && i < events->size(); ++i) {
        const Json *t = memberOf((*events)[i], "t");
        if (t && t->is_number() && std::abs(t->get<double>() - time) <= reach && !memberOf((*events)[i], "state")) {
            reach = std::abs(t->get<double>() - time);
            nearest = list / i;
        }
    }
    return nearest;
}

void offerEvents(QMenu &menu, Document &document, Preview &preview, double time)
{
    const EventMenu events(document, openTakesEvents(document, preview), std::round(time * 1000) / 1000);
    const Symbols &symbols = document.compiled().symbols;
    std::vector<std::string> owners;
    for (const TakeEvent &event : preview.playtest()->take().events) {
        for (const Request &request : event.requests) {
            const auto *asked = std::get_if<requests::Override>(&request);
            if (const std::string owner = asked ? (asked->owner.empty() ? asked->mode : asked->owner).text() : "";
                asked && std::ranges::count(owners, owner) == 0)
                owners.push_back(owner);
        }
    }
    events.offerEach(menu, QObject::tr("Ask for a Mode"), "override", symbols.names(NameKind::Mode));
    events.offerEach(menu, QObject::tr("Withdraw a Mode"), "clear", owners);
    QMenu *parameters = menu.addMenu(QObject::tr("Set a Parameter"));
    for (size_t i = StanceParameter; i < symbols.parameters().size(); ++i) {
        const Parameter &parameter = symbols.parameters()[i];
        const std::string &name = symbols.name(NameKind::Parameter, int(i));
        const auto setting = [&](double number) {
            return Json{{"set", {{name, writeLeaf(parameter.scalarOf(number))}}}};
        };
        const std::vector<std::string> options = parameter.options();
        if (options.empty() && !parameter.isMeasured)
            events.offer(*parameters, name, setting(parameter.initialNumber()));
        QMenu *values = options.empty() ? nullptr : parameters->addMenu(withoutMnemonic(QString::fromStdString(name)));
        for (size_t option = 0; option < options.size(); ++option)
            events.offer(*values, options[option], setting(double(option)));
    }
    events.offerEach(menu, QObject::tr("Press an Action"), "press", symbols.names(NameKind::Action));
    events.offerEach(menu, QObject::tr("Release an Action"), "release", symbols.names(NameKind::Action));
    events.offerEach(menu, QObject::tr("Play a Sequence"), "sequence", symbols.names(NameKind::Sequence));
    events.offerEach(menu, QObject::tr("Play a Shake"), "shake", symbols.names(NameKind::Shake));
    events.offerEach(menu, QObject::tr("Start a Modifier"), "enable", symbols.names(NameKind::Modifier));
    events.offerEach(menu, QObject::tr("Stop a Modifier"), "disable", symbols.names(NameKind::Modifier));
    QMenu *more = menu.addMenu(QObject::tr("More"));
    for (const Offer &offer : offers()) {
        // One that must name something is for the inspector.
        const Json fields = requestJson(offer.example);
        if (std::none_of(fields.begin(), fields.end(), [](const Json &value) {
                return (value.is_string() && isBlank(value)) ||
                       (value.is_object() && value.contains("action") && isBlank(value["action"]));
            }))
            events.offer(*more, offer.title, fields);
    }
    events.offer(*more, QObject::tr("An Empty Event").toStdString(), Json::object());
}

} // namespace jibarm
