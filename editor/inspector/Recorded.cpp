#include "editor/inspector/Recorded.h"

#include "editor/widgets/InputBoxes.h"
#include "runtime/takes/TakeFields.h"

#include <QBoxLayout>
#include <QLabel>

namespace jibarm {

namespace {

class RecordedSummary : public FormPart
{
public:
    explicit RecordedSummary(FormField field) : m_field(std::move(field))
    {
        m_label->setObjectName(QString::fromStdString(m_field.pointer));
        m_label->setTextFormat(Qt::PlainText);
        m_label->setWordWrap(true);
        m_label->setMinimumHeight(formRowHeight);
        tightRow(this)->addWidget(m_label);
    }

    void refresh() override
    {
        const Json *json = valueAt(m_field.source->written(), m_field.pointer);
        if (json)
            m_label->setText(m_field.shape->form == Form::State ? tr("Saved by a recording") : framesText(*json));
    }

private:
    static QString framesText(const Json &frames)
    {
        double time = 0;
        for (const Json &frame : frames) {
            if (const Json *step = memberOf(frame, "step"); step && step->is_number())
                time += step->get<double>();
        }
        const QString count = tr("%L1 from a game").arg(frames.size());
        return time > 0 ? tr("%1, at %2 fps").arg(count).arg(double(frames.size()) / time, 0, 'f', 0) : count;
    }

    FormField m_field;
    QLabel *m_label = new QLabel;
};

} // namespace

bool isRecorded(const Shape &shape)
{
    return shape.form == Form::State || (shape.form == Form::List && &shape.item() == &Table<TakeFrame>::shape());
}

FormPart *makeRecordedSummary(const FormField &field)
{
    return new RecordedSummary(field);
}

} // namespace jibarm
