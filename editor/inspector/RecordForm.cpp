#include "editor/inspector/RecordForm.h"

#include "editor/inspector/FormPart.h"

#include <QBoxLayout>
#include <QPointer>

namespace jibarm {

class RecordForm::Source : public FormSource
{
public:
    Source(RecordForm *form, const Shape &shape) : m_form(form), m_shape(shape) {}

    FieldRoot root() const override { return m_shape; }
    const Json &written() const override { return json; }
    const Symbols &symbols() const override { return names; }
    /// Its few fields have room, and a folded heading alone would look like an empty form.
    std::optional<bool> wasOpen(const std::string &) const override { return true; }

    void set(const std::string &pointer, const Json &value) override
    {
        setField(json, m_shape, pointer, value, Json(json));
        announce();
    }

    void reset(const std::string &pointer) override
    {
        resetField(json, m_shape, pointer);
        announce();
    }

    void beginGesture(const QString &) override { m_beforeGesture = json; }
    void cancelGesture() override { set({}, m_beforeGesture); }

    Json json = Json::object();
    Symbols names;

private:
    void announce()
    {
        if (!m_form)
            return;
        m_form->m_body->refresh();
        emit m_form->changed();
    }

    QPointer<RecordForm> m_form;
    const Shape &m_shape;
    Json m_beforeGesture;
};

RecordForm::RecordForm(const Shape &shape, const std::vector<std::string> &keys, QWidget *parent)
    : QWidget(parent), m_source(std::make_shared<Source>(this, shape)), m_body(makeRecordBody({m_source, {}}, 0, keys))
{
    tightRow(this)->addWidget(m_body, 1, Qt::AlignTop);
    m_body->refresh();
}

void RecordForm::setSymbols(const Symbols &symbols)
{
    m_source->names = symbols;
    m_body->refresh();
}

const Json &RecordForm::value() const
{
    return m_source->json;
}

void RecordForm::setValue(const Json &value)
{
    m_source->json = value.is_object() ? value : Json::object();
    m_body->refresh();
}

} // namespace jibarm
