#include "editor/curves/ParameterAxis.h"
#include "editor/inspector/FormPart.h"
#include "editor/theme/Theme.h"
#include "editor/widgets/InputBoxes.h"
#include "editor/widgets/UserText.h"
#include "runtime/fields/Codec.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

namespace jibarm {

namespace {

class Sparkline : public QAbstractButton
{
public:
    Sparkline()
    {
        setCursor(Qt::PointingHandCursor);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFixedHeight(formRowHeight);
        setAttribute(Qt::WA_Hover);
    }

    void showCurve(const Curve &curve, const QColor &color)
    {
        m_curve = curve;
        m_color = color;
        update();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(palette().color(underMouse() || hasFocus() ? QPalette::Highlight : QPalette::Midlight));
        painter.setBrush(palette().base());
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2);
        QRectF area = QRectF(rect()).adjusted(4, 4, -4, -4);
        if (width() > 110) {
            painter.setPen(palette().placeholderText().color());
            const QString caption = fontMetrics().elidedText(text(), Qt::ElideRight, width() / 2);
            painter.drawText(rect().adjusted(5, 0, -5, 0), Qt::AlignRight | Qt::AlignVCenter, caption);
            area.setRight(area.right() - fontMetrics().horizontalAdvance(caption) - 6);
        }
        constexpr int steps = 32;
        const Vec2 span = m_curve.keys.size() > 1 ? Vec2(m_curve.keys.front().t, m_curve.keys.back().t) : Vec2(0, 1);
        QPolygonF line;
        for (int i = 0; i <= steps; ++i)
            line << QPointF(area.left() + area.width() * i / steps,
                            m_curve.evaluate(lerp(span.x, span.y, 1.0 * i / steps)));
        const QRectF bounds = line.boundingRect();
        for (QPointF &point : line) {
            const double rise = bounds.height() > 1e-9 ? (point.y() - bounds.top()) / bounds.height() : 0.5;
            point.setY(area.bottom() - rise * area.height());
        }
        painter.setPen(QPen(m_color, 1.5));
        painter.drawPolyline(line);
    }

private:
    Curve m_curve;
    QColor m_color;
};

/// A value, which is a constant, a curve or an output; or a blend curve, which is there or not.
class ValueEditor : public FormPart
{
public:
    explicit ValueEditor(FormField field)
        : m_field(std::move(field)), m_isComponent(m_field.parent().shape->form == Form::Array)
    {
        const QString name = QString::fromStdString(m_field.pointer);
        QToolButton *add = formButton("add", tr("Draw a blend curve, in place of the shape"));
        add->setObjectName(name + ":add");
        m_plain = isBlendCurve() ? static_cast<QWidget *>(add) : (m_number = makeNumberEditor(m_field));
        m_sparkline->setObjectName(name + ":curve");
        m_axis->setObjectName(name + ":axis");
        m_axis->setContentsMargins(4, 0, 3, 0);
        if (m_isComponent) {
            m_axis->setText(m_field.label().left(1));
            m_axis->setStyleSheet("color: " + colors::axes[std::stoul(m_field.key())].name());
        }
        QToolButton *kind = formButton("down", tr("Use a constant, a curve or an output of the graph"));
        kind->setObjectName(name + ":kind");
        kind->setIconSize({9, 9});
        kind->setFixedWidth(11);
        kind->setStyleSheet(
            "QToolButton { border: none; padding: 0 } QToolButton:hover { background: palette(midlight) }");

        QHBoxLayout *layout = tightRow(this, 0);
        for (QWidget *control : std::initializer_list<QWidget *>{add, m_number, m_sparkline, m_axis, kind}) {
            if (control)
                layout->addWidget(control, control != kind && control != m_axis,
                                  control == add ? Qt::AlignLeft : Qt::Alignment());
        }
        add->setVisible(isBlendCurve());
        kind->setVisible(!isBlendCurve());

        connect(add, &QToolButton::clicked, this, [this] { setCurve(writeLeaf(Curve{{{0, 0}, {1, 1}}})); });
        connect(m_sparkline, &QAbstractButton::clicked, this, [this] { m_field.source->openCurve(m_field.pointer); });
        connect(kind, &QToolButton::clicked, this, [this, kind] {
            auto *menu = new QMenu(this);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            extendMenu(*menu);
            menu->popup(kind->mapToGlobal(kind->rect().bottomLeft()));
        });
    }

    void refresh() override
    {
        const Value value = present();
        const bool isOutput = !value.output.name.empty();
        const bool isCurve = isBlendCurve() ? !m_field.value().is_null() : !isOutput && !value.over.name.empty();
        m_plain->setVisible(!isOutput && !isCurve);
        m_sparkline->setVisible(isCurve);
        if (isOutput && !m_output)
            addOutputChoice();
        if (m_output)
            m_output->setVisible(isOutput);
        m_axis->setVisible(isOutput && m_isComponent);
        if (isOutput) {
            m_output->showChoice(m_field.source->symbols().names(NameKind::Output), value.output.name);
            setFaint(m_output, !m_field.isOwn());
        } else if (isCurve) {
            QColor color = m_isComponent ? colors::axes[std::stoul(m_field.key())] : colors::accent;
            color.setAlphaF(m_field.isOwn() ? 1 : 0.45F);
            m_sparkline->setText(QString::fromStdString(value.over.name));
            m_sparkline->showCurve(value.curve, color);
        } else if (m_number) {
            m_number->refresh();
        }
    }

    void extendMenu(QMenu &menu) override
    {
        if (isBlendCurve())
            return;
        const Value value = present();
        const Symbols &symbols = m_field.source->symbols();
        const auto offer = [this](QMenu &into, const QString &title, bool isCurrent, const std::function<void()> &use) {
            QAction *action = into.addAction(withoutMnemonic(title));
            action->setCheckable(true);
            action->setChecked(isCurrent);
            if (!isCurrent)
                connect(action, &QAction::triggered, this, use);
        };
        offer(menu, tr("Constant"), value.over.name.empty() && value.output.name.empty(),
              [this] { m_field.set(numberJson(presentNumber(m_field))); });
        QMenu *curves = menu.addMenu(icon("curve"), tr("Curve over"));
        for (const std::string &name : symbols.names(NameKind::Parameter))
            offer(*curves, QString::fromStdString(name), name == value.over.name, [this, name] { useCurve(name); });
        QMenu *outputs = menu.addMenu(icon("graph"), tr("Graph output"));
        for (const std::string &name : symbols.names(NameKind::Output))
            offer(*outputs, QString::fromStdString(name), name == value.output.name, [this, name] { useOutput(name); });
        if (m_field.source->canMakeOutput())
            outputs->addAction(icon("add"), tr("New output"), this,
                               [this] { m_field.source->makeOutput(m_field, presentNumber(m_field)); });
        outputs->setEnabled(!outputs->isEmpty());
        if (m_isComponent && m_field.canReset()) {
            menu.addSeparator();
            menu.addAction(icon("reset"), tr("Reset %1").arg(m_field.label()), this, [this] { m_field.reset(); });
        }
    }

private:
    bool isBlendCurve() const { return m_field.shape->form == Form::Curve; }

    void addOutputChoice()
    {
        m_output = new ChoiceBox(this);
        m_output->setObjectName(QString::fromStdString(m_field.pointer) + ":output");
        static_cast<QBoxLayout *>(layout())->insertWidget(layout()->indexOf(m_axis) + 1, m_output, 1);
        setTabOrder(m_sparkline, m_output);
        connect(m_output, &ChoiceBox::chosen, this, [this](const std::string &output) { useOutput(output); });
    }

    Value present() const
    {
        // A long curve is read where it stands, since value() would copy it.
        const Json *given = valueAt(m_field.source->resolved(), m_field.pointer);
        const bool isGiven = given && !given->is_null();
        const Json standard = isGiven ? Json() : m_field.value();
        Value value;
        readLeaf(isGiven ? *given : standard, value, *m_field.field, m_field.source->symbols());
        return value;
    }

    void useOutput(const std::string &name) { m_field.set(writeLeaf(Value{.output = {name}})); }

    void useCurve(const std::string &parameter)
    {
        const bool isFocusPull = m_field.pointer == "/lens/pull" && parameter == "modeTime";
        const Curve curve = isFocusPull ? Curve{{{0.5, 0}, {1.5, 1}}}
                                        : flatCurve(m_field.source->symbols(), parameter, presentNumber(m_field));
        setCurve(writeLeaf(Value{.over = {parameter}, .curve = curve}));
    }

    void setCurve(const Json &curve)
    {
        m_field.set(curve);
        m_field.source->openCurve(m_field.pointer);
    }

    FormField m_field;
    bool m_isComponent;
    QWidget *m_plain = nullptr;
    FormPart *m_number = nullptr;
    Sparkline *m_sparkline = new Sparkline;
    QLabel *m_axis = new QLabel;
    ChoiceBox *m_output = nullptr; ///< Made when it is first needed: a combo box is slow to make.
};

} // namespace

FormPart *makeValueEditor(const FormField &field)
{
    return new ValueEditor(field);
}

} // namespace jibarm
