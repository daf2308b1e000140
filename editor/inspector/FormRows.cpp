#include "editor/inspector/FormRows.h"

#include "editor/inspector/Recorded.h"
#include "editor/theme/Theme.h"
#include "editor/widgets/InputBoxes.h"
#include "editor/widgets/UserText.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QToolButton>
#include <QToolTip>

namespace jibarm {

namespace {

class Explainer : public QObject
{
public:
    Explainer(QWidget *widget, FormField field) : QObject(widget), m_field(std::move(field))
    {
        widget->installEventFilter(this);
    }

    bool eventFilter(QObject *watched, QEvent *event) override
    {
        if (event->type() != QEvent::ToolTip)
            return false;
        QToolTip::showText(static_cast<QHelpEvent *>(event)->globalPos(), m_field.toolTip(),
                           static_cast<QWidget *>(watched));
        return true;
    }

private:
    FormField m_field;
};

/// It names the row of the field table, so that a copy is pasted only where it fits.
QString clipboardFormatOf(const FormField &field)
{
    return "application/x-jibarm-field." + QString::number(qHash(field.field->key + field.field->help)) + '.' +
           QString::number(int(field.shape->form));
}

/// Dims all of its parent, which stays usable.
class Veil : public QWidget
{
public:
    explicit Veil(QWidget *parent) : QWidget(parent)
    {
        constexpr int largerThanAnyRow = 10'000;
        setObjectName("veil");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        resize(largerThanAnyRow, largerThanAnyRow);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setOpacity(0.55);
        painter.fillRect(parentWidget()->rect(), palette().window());
    }
};

void setDimmed(QWidget *widget, bool isDimmed)
{
    auto *veil = widget->findChild<QWidget *>("veil", Qt::FindDirectChildrenOnly);
    if (!isDimmed)
        return delete veil;
    veil = veil ? veil : new Veil(widget);
    veil->show();
    veil->raise();
}

/// What rows and headings share: the reset button, the menu, and the controls of an item.
class FieldLine : public FormPart
{
public:
    void setIdle(const QString &reason, bool tells) override
    {
        m_isIdle = !reason.isEmpty();
        m_idleReason = tells ? reason : QString();
    }

protected:
    FieldLine(FormField field, int depth, const ItemControls &controls)
        : m_field(std::move(field)), m_depth(depth), m_name(controls.name), m_column(new QVBoxLayout(this)),
          m_line(tightRow()), m_note(new ProblemNote(m_field.source, depth)), m_origin(formButton("reset", {}, this)),
          m_buttons(controls.buttons)
    {
        const QString name = QString::fromStdString(m_field.pointer);
        setObjectName(name + ":row");
        m_origin->setObjectName(name + ":reset");
        m_column->setContentsMargins({});
        m_column->setSpacing(0);
        m_column->addLayout(m_line);
        m_column->addWidget(m_note);
        m_line->setContentsMargins(0, 1, 2, 1);
        m_origin->installEventFilter(this);
        connect(m_origin, &QToolButton::clicked, this, [this] {
            if (m_field.isOwn())
                m_field.reset();
            else
                m_field.source->openAncestor(m_field.pointer);
        });
    }

    void endLine()
    {
        QSizePolicy policy = m_origin->sizePolicy();
        policy.setRetainSizeWhenHidden(m_buttons.empty());
        m_origin->setSizePolicy(policy);
        m_line->addWidget(m_origin, 0, Qt::AlignTop);
        for (QWidget *button : m_buttons)
            m_line->addWidget(button, 0, Qt::AlignTop);
    }

    /// The first click goes to the ancestor, whose reset button is at the same spot. A second must not land on that.
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        return watched == m_origin && event->type() == QEvent::MouseButtonDblClick;
    }

    void refreshLine()
    {
        const QString ancestor = QString::fromStdString(m_field.source->ancestorSetting(m_field.pointer));
        const bool inherits = !m_field.isOwn() && !ancestor.isEmpty();
        const QString tip = shownAsTyped(inherits ? tr("Inherited from %1. Click to go there.").arg(ancestor)
                                         : ancestor.isEmpty() ? tr("Reset to the default")
                                                              : tr("Reset, to inherit from %1").arg(ancestor));
        if (tip != m_origin->toolTip()) {
            m_origin->setIcon(inherits ? icon("inherited", colors::accent) : icon("reset"));
            m_origin->setToolTip(tip);
        }
        m_origin->setVisible(inherits || m_field.canReset());
        if (m_name)
            m_name->refresh();
        m_severity = severityWithin(m_field);
        m_isOwn = m_field.isOwn();
        showRemark(m_idleReason.isEmpty() && !isGroupForm(m_field.shape->form)
                       ? m_field.source->differences(m_field.pointer)
                       : m_idleReason);
        update();
    }

    void showRemark(const QString &text)
    {
        if (!m_remark && !text.isEmpty()) {
            m_remark = new QLabel;
            m_remark->setObjectName(QString::fromStdString(m_field.pointer) + ":remark");
            m_remark->setTextFormat(Qt::PlainText);
            m_remark->setWordWrap(true);
            m_remark->setForegroundRole(QPalette::PlaceholderText);
            m_remark->setStyleSheet("font-style: italic");
            m_remark->setContentsMargins(formIndent(m_depth), 0, 6, 3);
            m_remark->setSizePolicy(m_note->sizePolicy());
            m_column->insertWidget(m_column->indexOf(m_note), m_remark);
        }
        if (m_remark) {
            m_remark->setText(text);
            m_remark->setVisible(!text.isEmpty());
        }
    }

    void addClipboardCommands(QMenu &menu)
    {
        const QString format = clipboardFormatOf(m_field);
        const QString label = withoutMnemonic(m_field.label());
        menu.addAction(tr("Copy %1").arg(label), this, [this, format] {
            auto *data = new QMimeData;
            data->setData(format, QByteArray::fromStdString(
                                      m_field.value().dump(-1, ' ', false, Json::error_handler_t::replace)));
            QGuiApplication::clipboard()->setMimeData(data);
        });
        const QMimeData *held = QGuiApplication::clipboard()->mimeData();
        const Json copied = Json::parse(held ? held->data(format).toStdString() : "", nullptr, false);
        menu.addAction(tr("Paste %1").arg(label), this,
                       [this, copied] { m_field.source->paste(m_field.pointer, copied); })
            ->setEnabled(!copied.is_discarded());
    }

    void contextMenuEvent(QContextMenuEvent *event) override
    {
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        extendMenu(*menu);
        menu->addSeparator();
        addClipboardCommands(*menu);
        menu->addAction(icon("reset"), tr("Reset"), this, [this] { m_field.reset(); })->setEnabled(m_field.canReset());
        if (const std::string ancestor = m_field.source->ancestorSetting(m_field.pointer); !ancestor.empty())
            menu->addAction(tr("Show in %1").arg(withoutMnemonic(QString::fromStdString(ancestor))), this,
                            [this] { m_field.source->openAncestor(m_field.pointer); });
        menu->popup(event->globalPos());
    }

    /// Draws the title in `area`, and after it as much of the detail as fits.
    void paintTitle(QPainter &painter, QRect area, const QString &title, const QString &detail, bool strong) const
    {
        painter.setPen(m_severity
                           ? severityColor(*m_severity)
                           : palette().color(strong && !m_isIdle ? QPalette::WindowText : QPalette::PlaceholderText));
        const QString shown = painter.fontMetrics().elidedText(title, Qt::ElideRight, area.width());
        painter.drawText(area, Qt::AlignVCenter, shown);
        area.setLeft(area.left() + painter.fontMetrics().horizontalAdvance(shown) + 6);
        painter.setFont(font());
        painter.setPen(palette().placeholderText().color());
        painter.drawText(area, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(detail, Qt::ElideRight, area.width()));
    }

    FormField m_field;
    int m_depth;
    FormPart *m_name;
    QVBoxLayout *m_column;
    QHBoxLayout *m_line;
    ProblemNote *m_note;
    std::optional<Severity> m_severity;
    bool m_isOwn = false;
    bool m_isIdle = false;

private:
    QString m_idleReason;
    QLabel *m_remark = nullptr;
    QToolButton *m_origin;
    std::vector<QWidget *> m_buttons;
};

class FieldRow : public FieldLine
{
public:
    FieldRow(const FormField &field, int depth, const ItemControls &controls)
        : FieldLine(field, depth, controls), m_editor(makeFieldEditor(field)), m_label(field.label())
    {
        explainField(this, field);
        const int indent = formIndent(depth);
        const Form form = field.shape->form;
        // The boxes of an array have no room for its unit.
        if (form == Form::Array && !field.isItem())
            m_unit = QString::fromStdString(field.field->unit);
        // A label is never cut or shrunk. It takes what it needs, or a line of its own above three numbers.
        const int needed = indent + fontMetrics().horizontalAdvance((m_label + ' ' + m_unit).trimmed()) + 12;
        const int longest = form == Form::Array && field.shape->count > 2 ? 104 : 200;
        m_labelEnd = field.isItem() ? indent + 28
                                    : std::max(needed, form == Form::Condition ? 0
                                                       : form == Form::Array   ? 88
                                                                               : formLabelEnd);
        if (m_name) {
            m_line->addSpacing(indent);
            m_line->addWidget(m_name, 1, Qt::AlignTop);
        } else if (m_labelEnd > longest) {
            m_column->setContentsMargins(0, formRowHeight - 2, 0, 0);
            m_line->addSpacing(indent + 10);
        } else {
            m_line->addSpacing(m_labelEnd);
        }
        m_line->addWidget(m_editor, 1);
        endLine();
    }

    void refresh() override
    {
        refreshLine();
        m_editor->refresh();
        setDimmed(m_editor, m_isIdle);
        // A condition's own control says what is wrong with it.
        m_note->showProblems([this](const Diagnostic &problem) {
            return isWithinPointer(problem.pointer, m_field.pointer) && problem.code != "bad-condition";
        });
    }

    void extendMenu(QMenu &menu) override { m_editor->extendMenu(menu); }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        if (m_isOwn || m_severity)
            painter.fillRect(0, 3, 2, formRowHeight - 4, m_severity ? severityColor(*m_severity) : colors::accent);
        const int indent = formIndent(m_depth);
        if (!m_name)
            paintTitle(painter, {indent, 1, m_labelEnd - indent, formRowHeight}, m_label, m_unit, m_isOwn);
    }

private:
    FormPart *m_editor;
    QString m_label;
    QString m_unit;
    int m_labelEnd = 0;
};

/// A heading that folds. What is under it is made when it is first opened.
class FieldGroup : public FieldLine
{
public:
    FieldGroup(const FormField &field, int depth, const ItemControls &controls)
        : FieldLine(field, depth, controls), m_arrow(formButton("right", {}))
    {
        m_arrow->setObjectName(QString::fromStdString(field.pointer) + ":fold");
        m_arrow->setFocusPolicy(Qt::StrongFocus);
        m_arrow->setFixedWidth(16);
        m_line->addSpacing(formIndent(depth) - 6);
        m_line->addWidget(m_arrow);
        if (m_name)
            m_line->addWidget(m_name, 1);
        m_line->addWidget(m_title, 1);
        m_column->setContentsMargins(0, depth == 0 ? 3 : 0, 0, 0);
        explainField(m_title, field);
        endLine();
        connect(m_arrow, &QToolButton::clicked, this, [this] { toggle(); });
        m_isOpen = startsOpen();
    }

    void refresh() override
    {
        refreshLine();
        // What a filter has found is shown wherever it is.
        const bool isOpen = m_isOpen || m_field.source->filter.isActive();
        if (std::exchange(m_looksOpen, isOpen) != isOpen)
            m_arrow->setIcon(icon(isOpen ? "down" : "right"));
        if (isOpen && !m_body) {
            m_body = holdsItems() ? makeItemsBody(m_field, m_depth + 1) : makeRecordBody(m_field, m_depth + 1);
            m_column->addWidget(m_body);
        }
        if (m_body) {
            m_body->setVisible(isOpen);
            setDimmed(m_body, m_isIdle);
        }
        if (m_body && isOpen)
            m_body->refresh();
        m_note->showProblems(
            [&](const Diagnostic &problem) { return problem.pointer == m_field.pointer && (holdsItems() || !isOpen); });
        const Json *own = valueAt(m_field.source->written(), m_field.pointer);
        if (holdsItems())
            m_summary = QString::number(own ? own->size() : m_field.contents().size());
        else
            m_summary = own && !own->is_null() && !isOpen ? briefText(*own, true) : QString();
    }

    QWidget *reveal(const std::string &pointer) override
    {
        if (!m_isOpen)
            toggle();
        return pointer == m_field.pointer ? m_title : m_body->reveal(pointer);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const QRect band(0, m_title->y() - 1, width(), formRowHeight + 2);
        if (m_depth == 0)
            painter.fillRect(band, palette().button());
        QFont bold = font();
        bold.setBold(m_depth == 0);
        painter.setFont(bold);
        if (m_severity)
            painter.fillRect(0, band.y(), 2, band.height(), severityColor(*m_severity));
        paintTitle(painter, m_title->geometry(), m_name ? QString() : m_field.label(), m_summary, true);
    }

    void forget() override { m_isOpen = startsOpen(); }

    void mousePressEvent(QMouseEvent *event) override
    {
        if (event->button() == Qt::LeftButton && m_title->geometry().contains(event->position().toPoint()))
            toggle();
    }

private:
    bool holdsItems() const { return m_field.shape->form == Form::List || m_field.shape->form == Form::Map; }

    bool startsOpen() const
    {
        return m_field.source->wasOpen(m_field.pointer).value_or(!m_field.isItem() && m_field.isGiven());
    }

    void toggle()
    {
        m_isOpen = !m_isOpen;
        m_field.source->rememberOpen(m_field.pointer, m_isOpen);
        refresh();
    }

    QToolButton *m_arrow;
    QWidget *m_title = new QWidget;
    FormPart *m_body = nullptr;
    QString m_summary;
    bool m_isOpen = false;
    bool m_looksOpen = false;
};

} // namespace

FormPart::~FormPart()
{
    // A box that is being typed in enters its text as it loses the focus, and by then there is no part to take it.
    if (QWidget *typing = focusWidget(); typing && isAncestorOf(typing))
        typing->blockSignals(true);
}

void FormPart::putAway()
{
    // Its pointer may now name another item, so what was half typed must not be entered there.
    for (QLineEdit *line : findChildren<QLineEdit *>()) {
        if (auto *box = qobject_cast<LineBox *>(line); box && box->isModified())
            box->revert();
        line->setModified(false);
    }
    if (QWidget *focused = focusWidget())
        focused->clearFocus();
    hide();
}

void FormPart::retire()
{
    putAway();
    deleteLater();
}

void FormPart::startOver()
{
    forget();
    for (QWidget *child : findChildren<QWidget *>()) {
        if (auto *part = dynamic_cast<FormPart *>(child))
            part->forget();
    }
}

ProblemNote::ProblemNote(std::shared_ptr<FormSource> source, int depth) : m_source(std::move(source))
{
    setObjectName("problem");
    setWordWrap(true);
    setTextFormat(Qt::RichText);
    setContentsMargins(formIndent(depth), 1, 6, 3);
    QSizePolicy policy = sizePolicy();
    policy.setHorizontalPolicy(QSizePolicy::Ignored);
    setSizePolicy(policy);
    hide();
    connect(this, &QLabel::linkActivated, this,
            [this](const QString &link) { m_source->reset(QByteArray::fromHex(link.toLatin1()).toStdString()); });
}

void ProblemNote::showProblems(const std::function<bool(const Diagnostic &)> &concerns)
{
    constexpr int most = 4;
    QStringList lines;
    for (const Diagnostic &problem : m_source->problems()) {
        if (lines.size() == most || !concerns(problem))
            continue;
        lines << QString("<font color='%1'>%2</font>")
                     .arg(severityColor(problem.severity).name(), m_source->messageOf(problem).toHtmlEscaped());
        if (problem.code == "unknown-field")
            lines.back() +=
                " <a href='" + QByteArray::fromStdString(problem.pointer).toHex() + "'>" + tr("Remove it") + "</a>";
    }
    if (!lines.isEmpty() || !text().isEmpty())
        setText(lines.join("<br>"));
    setVisible(!lines.isEmpty());
}

std::optional<Severity> severityWithin(const FormField &field)
{
    std::optional<Severity> worst;
    for (const Diagnostic &problem : field.source->problems()) {
        if (isWithinPointer(problem.pointer, field.pointer))
            worst = std::max(worst.value_or(Severity::Warning), problem.severity);
    }
    return worst;
}

QColor severityColor(Severity severity)
{
    return severity == Severity::Error ? colors::error : colors::warning;
}

FormPart *makeFieldPart(const FormField &field, int depth, const ItemControls &controls)
{
    if (isGroupForm(field.shape->form) && !isRecorded(*field.shape))
        return new FieldGroup(field, depth, controls);
    return new FieldRow(field, depth, controls);
}

void explainField(QWidget *widget, const FormField &field)
{
    new Explainer(widget, field);
}

QHBoxLayout *tightRow(QWidget *parent, int spacing)
{
    auto *layout = parent ? new QHBoxLayout(parent) : new QHBoxLayout;
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    return layout;
}

} // namespace jibarm
