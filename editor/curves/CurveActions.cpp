#include "editor/curves/CurveActions.h"

#include "editor/curves/KeyClipboard.h"

namespace jibarm {

CurveActions::CurveActions(CurveModel &model, CurveCanvas &canvas)
    : QObject(&canvas), m_model(model), m_canvas(canvas), m_menu(new QMenu(&canvas)), m_tangentMenu(new QMenu(&canvas)),
      m_extrapolationMenu(new QMenu(tr("Extrapolation"), &canvas))
{
    addKeyActions();
    m_menu->addSeparator();
    m_menu->addMenu(m_tangentMenu);
    addTangentActions();
    m_menu->addMenu(m_extrapolationMenu);
    addExtrapolationActions("before", tr("Before the First Key"), &Curve::before);
    addExtrapolationActions("after", tr("After the Last Key"), &Curve::after);
    m_menu->addSeparator();
    m_frame =
        add(m_menu, "frame", tr("Frame Selection"), {Qt::Key_F}, Needs::Curve, [this] { m_canvas.frameSelection(); });
    m_frame->setIconText(tr("Frame"));
    m_frame->setToolTip(tr("Frame the selected keys, or all of them.\n"
                           "Drag with the middle or right button to pan, and turn the wheel to zoom."));
    add(m_menu, "frameAll", tr("Frame All"), {Qt::Key_A, Qt::Key_Home}, Needs::Curve, [this] { m_canvas.frameAll(); });

    connect(&canvas, &CurveCanvas::menuRequested, this, [this](const QPoint &position) { m_menu->popup(position); });
    connect(&model, &CurveModel::changed, this, &CurveActions::refresh);
    refresh();
}

QAction *CurveActions::add(QMenu *menu, const QString &name, const QString &text, const QList<QKeySequence> &shortcuts,
                           Needs needs, const std::function<void()> &run)
{
    auto *action = new QAction(text, this);
    action->setObjectName("curves." + name);
    action->setShortcuts(shortcuts);
    action->setShortcutContext(Qt::WidgetShortcut);
    connect(action, &QAction::triggered, this, run);
    menu->addAction(action);
    m_canvas.addAction(action);
    m_needs.emplace_back(action, needs);
    return action;
}

void CurveActions::checkWhen(QAction *action, const Predicate &checked)
{
    action->setCheckable(true);
    m_checks.emplace_back(action, checked);
}

bool CurveActions::allSelectedKeys(const std::function<bool(const CurveKey &)> &test) const
{
    const std::vector<CurveKey> keys = m_model.selectedKeys();
    return !keys.empty() && std::ranges::all_of(keys, test);
}

void CurveActions::addKeyActions()
{
    const auto remove = [this] {
        m_model.edit(tr("Delete Keys"),
                     [](Track &track, size_t) { removeKeys(track.curve, std::exchange(track.selected, {})); });
    };
    add(m_menu, "add", tr("Add Key"), {Qt::Key_Insert}, Needs::Curve, [this] { m_canvas.addKeyAtPointer(); });
    add(m_menu, "enterValue", tr("Type a Value"), {Qt::Key_Return, Qt::Key_Enter}, Needs::Selection,
        [this] { emit valueEntryRequested(); });
    add(m_menu, "delete", tr("Delete"), {Qt::Key_Delete, Qt::Key_Backspace}, Needs::Selection, remove);
    m_menu->addSeparator();
    add(m_menu, "cut", tr("Cut"), {QKeySequence::Cut}, Needs::Selection, [this, remove] {
        copySelectedKeys(m_model);
        remove();
    });
    add(m_menu, "copy", tr("Copy"), {QKeySequence::Copy}, Needs::Selection, [this] { copySelectedKeys(m_model); });
    add(m_menu, "paste", tr("Paste"), {QKeySequence::Paste}, Needs::Curve, [this] {
        const Plot &plot = m_canvas.plot();
        const std::optional<QPointF> pointer = m_canvas.pointer();
        pasteKeys(m_model, pointer ? plot.rounded(plot.toPoint(*pointer), false).x : m_model.liveInput());
    });
    add(m_menu, "pasteInPlace", tr("Paste in Place"), {Qt::CTRL | Qt::SHIFT | Qt::Key_V}, Needs::Curve,
        [this] { pasteKeys(m_model, std::nullopt); });
    add(m_menu, "duplicate", tr("Duplicate"), {Qt::CTRL | Qt::Key_D}, Needs::Selection,
        [this] { duplicateSelectedKeys(m_model, m_canvas.plot().gridStep().x); });
    add(m_menu, "selectAll", tr("Select All"), {QKeySequence::SelectAll}, Needs::Curve,
        [this] { m_model.select([](size_t, size_t) { return true; }); });
}

void CurveActions::addTangentActions()
{
    const auto addStyle = [this](const QString &name, const QString &text, Qt::Key key, KeyStyle style) {
        m_styles << add(m_tangentMenu, name, text, {key}, Needs::Selection, [this, style] {
            m_model.edit(tr("Set Tangents"),
                         [style](Track &track, size_t) { setStyle(track.curve, track.selected, style); });
        });
        checkWhen(m_styles.last(), [this, style] {
            return allSelectedKeys([style](const CurveKey &selected) { return styleOf(selected) == style; });
        });
    };
    addStyle("auto", tr("Auto"), Qt::Key_1, KeyStyle::Auto);
    addStyle("user", tr("User"), Qt::Key_2, KeyStyle::User);
    addStyle("break", tr("Break"), Qt::Key_3, KeyStyle::Break);
    addStyle("linear", tr("Linear"), Qt::Key_4, KeyStyle::Linear);
    addStyle("constant", tr("Constant"), Qt::Key_5, KeyStyle::Constant);
    m_tangentMenu->addSeparator();
    add(m_tangentMenu, "flatten", tr("Flatten"), {Qt::Key_6}, Needs::Selection, [this] {
        m_model.edit(tr("Flatten Tangents"),
                     [](Track &track, size_t) { flattenTangents(track.curve, track.selected); });
    });
    QAction *weighted = add(m_tangentMenu, "weighted", tr("Weighted"), {Qt::Key_W}, Needs::Selection, [this] {
        const bool on = !allSelectedKeys(isWeighted);
        m_model.edit(tr("Set Tangent Weights"),
                     [on](Track &track, size_t) { setWeighted(track.curve, track.selected, on); });
    });
    checkWhen(weighted, [this] { return allSelectedKeys(isWeighted); });
}

void CurveActions::addExtrapolationActions(const QString &name, const QString &title, Extrapolation Curve::*end)
{
    QMenu *menu = m_extrapolationMenu->addMenu(title);
    const auto addRule = [&](const QString &ruleName, const QString &text, Extrapolation rule) {
        QAction *action = add(menu, name + '.' + ruleName, text, {}, Needs::Curve, [this, end, rule] {
            m_model.edit(tr("Set Extrapolation"), [&](Track &track, size_t index) {
                if (index == m_model.active() || !track.selected.empty())
                    track.curve.*end = rule;
            });
        });
        checkWhen(action, [this, end, rule] { return m_model.tracks()[m_model.active()].curve.*end == rule; });
    };
    addRule("constant", tr("Constant"), Extrapolation::Constant);
    addRule("linear", tr("Linear"), Extrapolation::Linear);
    addRule("cycle", tr("Cycle"), Extrapolation::Cycle);
    addRule("cycleOffset", tr("Cycle with Offset"), Extrapolation::CycleOffset);
    addRule("oscillate", tr("Oscillate"), Extrapolation::Oscillate);
}

void CurveActions::refresh()
{
    const bool hasCurve = !m_model.paintOrder().empty();
    const bool hasSelection = !m_model.selectedExtent().isEmpty();
    for (const auto &[action, needs] : m_needs)
        action->setEnabled(needs == Needs::Curve ? hasCurve : hasSelection);
    for (const auto &[action, checked] : m_checks)
        action->setChecked(hasCurve && checked());

    const auto style = std::ranges::find_if(m_styles, &QAction::isChecked);
    const QString styleName = style == m_styles.end() ? tr("Mixed") : (*style)->text();
    m_tangentMenu->setTitle(hasSelection ? tr("Tangents: %1").arg(styleName) : tr("Tangents"));
    m_tangentMenu->menuAction()->setEnabled(hasSelection);
    m_extrapolationMenu->menuAction()->setEnabled(hasCurve);
}

} // namespace jibarm
