#include "editor/inspector/FormRows.h"
#include "editor/inspector/Recorded.h"
#include "editor/theme/Theme.h"
#include "editor/widgets/InputBoxes.h"
#include "runtime/requests/RequestFields.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QMenu>
#include <QPushButton>

#include <set>

namespace jibarm {

namespace {

/// A record with more fields than this that default to nothing, such as a take's event, lists only those in use.
constexpr size_t mostUnsetFields = 12;

/// Names the setting beside this one that switches it off, if any does.
QString whySwitchedOff(const FormField &record, const Shape &shape, const Field &field)
{
    const Field *sibling = field.relevantKey.empty() ? nullptr : shape.find(field.relevantKey);
    if (!sibling)
        return {};
    const Json value = (record / sibling->key).value();
    const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    if (std::ranges::count(field.relevantValues, text) > 0)
        return whySwitchedOff(record, shape, *sibling);
    return QObject::tr("No effect while %1 is %2.").arg(QString::fromStdString(sibling->label()), briefText(value));
}

/// Where "Add a field" lists a field of a take's event. Those of other records need no topics.
QString topicOf(const Field &field)
{
    static const std::vector<std::pair<QString, QString>> topics{
        {QObject::tr("Modes"), " override clear stack settle "},
        {QObject::tr("Sequences"), " sequence roles nextShot skipSequence stopSequence "},
        {QObject::tr("Parameters"), " set force unforce addTag removeTag "},
        {QObject::tr("Shakes and modifiers"), " shake stopShake enable disable addModifier removeModifier modify "},
        {QObject::tr("Screen"), " fade stopFade colorScale offset lockFov fovOffset aspect reducedMotion options "},
        {QObject::tr("Targets"), " target placeTarget loseTarget focus weights lock interface "},
        {QObject::tr("Input"), " press release keyDown keyUp addContext removeContext rebind look steer control aim "},
        {QObject::tr("Subject"), " subject teleport findSubject grounded protect ride ignore sockets loseSocket "}};
    const QString key = ' ' + QString::fromStdString(requestKeyFor(field)) + ' ';
    const auto found = std::ranges::find_if(topics, [&](const auto &topic) { return topic.second.contains(key); });
    return found == topics.end() ? QObject::tr("Other") : found->first;
}

/// Leaving it out means something other than its defaults, as no fade is not a fade with the usual values.
bool isOptional(const FormField &record)
{
    if (!record.field || record.field->required || record.pointer.empty() ||
        record.parent().shape->form != Form::Record)
        return false;
    return !record.parent().shape->defaults().contains(record.key());
}

class RecordBody : public FormPart
{
public:
    RecordBody(FormField record, int depth, const std::vector<std::string> &keys)
        : m_record(std::move(record)),
          m_shape(m_record.shape->form == Form::RecordOrId ? m_record.shape->item() : *m_record.shape), m_depth(depth),
          m_column(new QVBoxLayout(this)), m_note(new ProblemNote(m_record.source, depth))
    {
        m_column->setContentsMargins(0, 2, 0, 2);
        m_column->setSpacing(0);
        m_column->addWidget(m_note);
        if (m_record.shape->form == Form::RecordOrId)
            addIdChoice();
        else if (isOptional(m_record))
            addSwitch();
        for (const std::string &key : keys.empty() ? m_shape.keys() : keys) {
            if (const Field *field = m_shape.find(key); field && !field->isEditorOnly)
                m_slots.push_back({field});
        }
        // A plain row after a heading would seem to belong to it.
        const auto isRow = [](const Slot &slot) {
            return !isGroupForm(slot.field->shape().form) || isRecorded(slot.field->shape());
        };
        if (depth == 0)
            std::stable_partition(m_slots.begin(), m_slots.end(), isRow);
        const FormAttachment attachment = m_record.source->attachmentFor(m_record);
        m_attachment = attachment.part;
        m_firstSlot = m_column->count() + int(m_attachment && !attachment.isBelow);
        if (m_attachment)
            m_column->addWidget(m_attachment);
        const auto isUnset = [this](const Slot &slot) { return !m_shape.defaults().contains(slot.field->key); };
        if (size_t(std::ranges::count_if(m_slots, isUnset)) > mostUnsetFields)
            addFieldChooser();
    }

    void refresh() override
    {
        const Json *written = valueAt(m_record.source->resolved(), m_record.pointer);
        const bool isId = m_id && written && written->is_string();
        if (m_id)
            m_id->showChoice(m_record.source->symbols().names(m_record.field->names),
                             isId ? written->get<std::string>() : "", tr("these fields"));
        if (m_switch)
            m_switch->setChecked(written && !written->is_null());
        int position = m_firstSlot;
        QString lastReason;
        for (Slot &slot : m_slots) {
            const FormField field = m_record / slot.field->key;
            const bool isShown = !isId && shows(field);
            if (isShown && !slot.part) {
                slot.part = makeFieldPart(field, m_depth);
                m_column->insertWidget(position, slot.part);
            }
            if (!slot.part)
                continue;
            ++position;
            if (isShown) {
                QString reason = whySwitchedOff(m_record, m_shape, *slot.field);
                reason = reason.isEmpty() ? m_record.source->whyIdle(field) : reason;
                slot.part->setIdle(reason, std::exchange(lastReason, reason) != reason);
                slot.part->refresh();
            }
            slot.part->setVisible(isShown);
        }
        if (m_attachment) {
            m_attachment->refresh();
            if (std::exchange(m_isFiltered, m_record.source->filter.isActive()) != m_record.source->filter.isActive())
                m_attachment->setVisible(!m_isFiltered);
        }
        m_note->showProblems([this](const Diagnostic &problem) {
            return isWithinPointer(problem.pointer, m_record.pointer) && !fieldHolding(problem.pointer);
        });
    }

    QWidget *reveal(const std::string &pointer) override
    {
        const Field *field = fieldHolding(pointer);
        for (const Slot &slot : m_slots) {
            if (slot.field == field && slot.part && !slot.part->isHidden())
                return slot.part->reveal(pointer);
        }
        return m_note->isHidden() ? nullptr : m_note;
    }

protected:
    void forget() override { m_added.clear(); }

private:
    struct Slot
    {
        const Field *field = nullptr;
        FormPart *part = nullptr; ///< Made when it is first shown.
    };

    const Field *fieldHolding(const std::string &pointer) const
    {
        for (const Field &field : m_shape.fields) {
            if (isWithinPointer(pointer, childPointer(m_record.pointer, field.key)))
                return &field;
        }
        return nullptr;
    }

    bool shows(const FormField &field) const
    {
        if (m_record.source->hides(field) || (isRecorded(*field.shape) && !field.isOwn()))
            return false;
        if (m_listsOnlyUsed && !field.field->required && !field.isOwn() && !m_added.contains(field.field))
            return false;
        // What is switched off can still be looked for, or be wrong, and must then be within reach.
        if (m_record.source->filter.isActive())
            return m_record.source->filter.passes(field);
        return whySwitchedOff(m_record, m_shape, *field.field).isEmpty() || severityWithin(field);
    }

    void addSwitch()
    {
        m_switch = new QCheckBox(tr("On"));
        m_switch->setObjectName(QString::fromStdString(m_record.pointer) + ":switch");
        QHBoxLayout *line = tightRow();
        line->setContentsMargins(formIndent(m_depth), 2, 0, 2);
        line->addWidget(m_switch);
        m_column->addLayout(line);
        connect(m_switch, &QCheckBox::clicked, this,
                [this](bool isOn) { isOn ? m_record.set(Json::object()) : m_record.reset(); });
    }

    void addIdChoice()
    {
        m_id = new ChoiceBox;
        m_id->setObjectName(QString::fromStdString(m_record.pointer));
        auto *label = new QLabel(tr("Use"));
        label->setFixedWidth(formLabelEnd - formIndent(m_depth) - 2);
        QHBoxLayout *line = tightRow();
        line->setContentsMargins(formIndent(m_depth), 1, 22, 1);
        line->addWidget(label);
        line->addWidget(m_id, 1);
        m_column->addLayout(line);
        explainField(m_id, m_record);
        connect(m_id, &ChoiceBox::chosen, this, [this](const std::string &id) {
            if (!id.empty())
                m_record.set(id);
            else if (m_record.value().is_string())
                m_record.reset();
        });
    }

    void addFieldChooser()
    {
        m_listsOnlyUsed = true;
        auto *button = new QPushButton(icon("add"), tr("Add a field"));
        button->setObjectName(QString::fromStdString(m_record.pointer) + ":add");
        button->setFlat(true);
        auto *menu = new QMenu(button);
        menu->setToolTipsVisible(true);
        button->setMenu(menu);
        m_column->addWidget(button, 0, Qt::AlignHCenter);
        std::map<QString, QMenu *> topics;
        for (const Slot &slot : m_slots) {
            const Field *field = slot.field;
            if (isRecorded(field->shape()))
                continue;
            // What only qualifies a request is offered once the event has that request.
            const std::string request = m_shape.find("shake") ? requestKeyFor(*field) : "";
            QMenu *&topic = topics[request == field->key ? topicOf(*field) : QString()];
            if (!topic)
                topic = request == field->key ? menu->addMenu(topicOf(*field)) : menu;
            topic->setToolTipsVisible(true);
            QAction *action = topic->addAction(QString::fromStdString(field->label()), this, [this, field] {
                m_added.insert(field);
                refresh();
            });
            action->setToolTip(QString::fromStdString(field->help));
            connect(menu, &QMenu::aboutToShow, action, [this, action, field, request] {
                const bool isOffered = request.empty() || request == field->key || shows(m_record / request);
                action->setVisible(isOffered && !shows(m_record / field->key));
            });
        }
    }

    FormField m_record;
    const Shape &m_shape;
    int m_depth;
    QVBoxLayout *m_column;
    ProblemNote *m_note;
    std::vector<Slot> m_slots;
    int m_firstSlot = 0;
    ChoiceBox *m_id = nullptr;
    QCheckBox *m_switch = nullptr;
    FormPart *m_attachment = nullptr;
    bool m_listsOnlyUsed = false;
    bool m_isFiltered = false;
    std::set<const Field *> m_added;
};

} // namespace

FormPart *makeRecordBody(const FormField &record, int depth, const std::vector<std::string> &keys)
{
    return new RecordBody(record, depth, keys);
}

} // namespace jibarm
