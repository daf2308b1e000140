#include "editor/inspector/Attachments.h"

#include "editor/inspector/ControlCapture.h"
#include "editor/inspector/FormPart.h"
#include "editor/inspector/Pictures.h"
#include "editor/preview/Preview.h"
#include "editor/theme/Theme.h"
#include "runtime/fields/Tables.h"

#include <QBoxLayout>
#include <QPushButton>

namespace jibarm {

namespace {

/// Buttons that try an asset in the preview, under an optional picture.
class Trial : public FormPart
{
public:
    Trial(FormField asset, Preview &preview, NameKind kind, FormPart *picture)
        : m_asset(std::move(asset)), m_preview(preview), m_kind(kind), m_picture(picture)
    {
        auto *column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        if (picture)
            column->addWidget(picture);
        m_buttons->setContentsMargins(8, 0, 8, 6);
        column->addLayout(m_buttons);
    }

    void refresh() override
    {
        if (m_picture)
            m_picture->refresh();
    }

protected:
    QPushButton *addButton(const QString &name, const QString &iconName, const QString &title, const QString &tip)
    {
        auto *button = new QPushButton(icon(iconName), title);
        button->setObjectName(name);
        button->setToolTip(tip);
        m_buttons->addWidget(button);
        return button;
    }

    std::string id() const { return textMember(m_asset.source->written(), "id"); }

    /// In the running game, which has only what has compiled.
    int index() const
    {
        return m_preview.playtest() ? m_preview.playtest()->camera().assets().symbols.find(m_kind, id()) : -1;
    }

    void fire(const Request &request)
    {
        if (index() >= 0)
            m_preview.fire({request});
    }

    FormField m_asset;
    Preview &m_preview;

private:
    NameKind m_kind;
    FormPart *m_picture;
    QHBoxLayout *m_buttons = tightRow(nullptr, 4);
};

class ShakeTrial : public Trial
{
public:
    ShakeTrial(const FormField &shake, Preview &preview)
        : Trial(shake, preview, NameKind::Shake, makeShakePicture(shake))
    {
        connect(addButton("playShake", "play", tr("Play"), tr("Play the shake in the viewport")), &QPushButton::clicked,
                this, [this] { fire(requests::PlayShake{id()}); });
        connect(addButton("stopShake", "stop", tr("Stop"), tr("Let it die away")), &QPushButton::clicked, this,
                [this] { fire(requests::StopShake{id()}); });
    }
};

class ModifierTrial : public Trial
{
public:
    ModifierTrial(const FormField &modifier, Preview &preview)
        : Trial(modifier, preview, NameKind::Modifier, nullptr),
          m_button(addButton("tryModifier", "play", tr("Try"), tr("Switch it in the viewport while it is selected")))
    {
        m_button->setCheckable(true);
        connect(m_button, &QPushButton::clicked, this, [this](bool runs) {
            m_wasTried = true;
            run(runs);
            refresh();
        });
    }

    void refresh() override
    {
        const bool runs = index() >= 0 && m_preview.playtest()->camera().director().modifiers().isEnabled(index());
        m_button->setChecked(runs);
        m_button->setText(runs ? tr("Running") : tr("Try"));
    }

protected:
    void hideEvent(QHideEvent *) override
    {
        if (std::exchange(m_wasTried, false))
            run((m_asset / "enabled").value() == true);
        refresh();
    }

private:
    void run(bool runs) { fire(runs ? Request(requests::Enable{id()}) : requests::Disable{id()}); }

    QPushButton *m_button;
    bool m_wasTried = false;
};

template <FormPart *(*make)(const FormField &)>
FormPart *picture(const FormField &record, Preview &)
{
    return make(record);
}

template <typename T>
FormPart *tool(const FormField &record, Preview &preview)
{
    return new T(record, preview);
}

/// Custom feelers start as the set that was in use, unless the mode has some already.
void startCustomFeelers(Edit &edit, const Document &document, const FieldRef &field, const Json &value)
{
    const FieldRef collision{field.asset, "/collision"};
    if (value != "custom" || !document.value(collision / "feelers").empty())
        return;
    CollisionSettings settings = readSettings<Mode>(document.value({field.asset}), {}).collision;
    settings.predictive = true;
    const Shape &shape = *fieldAt(AssetKind::Mode, "/collision/feelers/0").shape;
    Json feelers = Json::array();
    for (const Feeler &feeler : settings.feelers())
        feelers.push_back(withoutDefaults(writeRecord(&feeler, shape), shape));
    edit.set(collision / "feelers", feelers);
}

const std::vector<AttachmentRule> &rules()
{
    using Kind = AssetKind;
    static const std::vector<AttachmentRule> all{
        {Kind::Mode, "/lag", picture<makeLagPicture>, true},
        {Kind::Mode, "/collision", picture<makeFeelerPicture>},
        {.kind = Kind::Mode, .pointer = "/collision/set", .followEdit = startCustomFeelers},
        {Kind::Mode, "/blend", picture<makeEasingPicture>, true},
        {Kind::Project, "/blends/0", picture<makeEasingPicture>, true},
        {Kind::Graph, "/layers/0/states/0", picture<makeEasingPicture>, true},
        {Kind::Graph, "/layers/0/transitions/0", picture<makeEasingPicture>, true},
        {Kind::Take, "/events/0/blend", picture<makeEasingPicture>, true},
        {Kind::Shake, "", tool<ShakeTrial>},
        {Kind::Modifier, "", tool<ModifierTrial>},
        {Kind::Project, "/character", picture<makeCharacterPicture>},
        {Kind::Project, "/input/stick/deadZone", picture<makeDeadZonePicture>, true},
        {.kind = Kind::Project, .pointer = "/input/contexts/any/bindings", .makeKeyEditor = makeControlCapture},
    };
    return all;
}

} // namespace

const AttachmentRule *attachmentRuleFor(const FieldAt &place)
{
    for (const AttachmentRule &rule : rules()) {
        const FieldAt ruled = fieldAt(rule.kind, rule.pointer);
        if (ruled.shape == place.shape && (ruled.shape->form == Form::Record || ruled.field == place.field))
            return &rule;
    }
    return nullptr;
}

} // namespace jibarm
