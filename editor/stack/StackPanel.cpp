#include "editor/stack/StackPanel.h"

#include "analysis/metrics/FrameReport.h"
#include "editor/preview/Preview.h"
#include "editor/theme/Faded.h"
#include "editor/theme/Theme.h"
#include "project/FieldPath.h"

#include <QBoxLayout>
#include <QPainter>
#include <QScrollArea>

namespace jibarm {

namespace {

QString qt(const std::string &text)
{
    return QString::fromStdString(text);
}

StackLine bar(const QString &name, double share, const QString &note = {})
{
    return {name, QString("%1%").arg(qRound(share * 100)), share, note};
}

QString blendText(double time, EaseShape shape)
{
    static const Field &shapes = *fieldAt(AssetKind::Mode, "/blend/shape").field;
    return time > 0 ? StackPanel::tr("%1 s, %2").arg(time).arg(qt(shapes.choices[size_t(shape)]))
                    : StackPanel::tr("a cut");
}

/// The deepest current state that names a mode.
const GraphState *stateWithMode(const Machine &machine)
{
    const GraphState *deeper = machine.current() < 0 ? nullptr : stateWithMode(machine.children()[machine.current()]);
    return deeper || !machine.settings().mode.isSet() ? deeper : &machine.settings();
}

/// Everyone who wants a mode, from the highest rank down. The winner has a full bar.
StackSection claimsOf(const Camera &camera)
{
    StackSection section{StackPanel::tr("Wanted by")};
    const Rig &rig = camera.rig();
    const CameraSet &assets = camera.assets();
    const auto [wanted, winner] = rig.wantedMode(camera.controlRotation());
    bool isWon = false;
    const auto add = [&, wanted = wanted, winner = winner](Claimant who, int mode, const QString &name) {
        const bool wins = who == winner && mode == wanted && !std::exchange(isWon, true);
        section.lines.push_back({(wins ? "▶ " : "") + name, qt(assets.modes[mode].id), wins ? 1 : 0});
    };
    const auto addZones = [&](bool yielding) {
        const Map<Zone> &zones = rig.zones().layout().zones;
        std::vector<int> inside;
        for (int i = 0; i < int(zones.size()); ++i) {
            if (rig.zones().isInside(i) && zones[i].value.mode.isSet() && zones[i].value.yields == yielding)
                inside.push_back(i);
        }
        std::ranges::stable_sort(inside, std::greater(), [&](int i) {
            return std::pair(i == rig.zones().picking(yielding), zones[i].value.priority);
        });
        for (const int i : inside)
            add(yielding ? Claimant::YieldingZone : Claimant::Zone, zones[i].value.mode.index,
                (yielding ? StackPanel::tr("Zone %1, which yields") : StackPanel::tr("Zone %1"))
                    .arg(qt(zones[i].key.name)));
    };
    if (const Sequencer &sequencer = rig.sequencer(); sequencer.wantedMode() >= 0)
        add(Claimant::Sequence, sequencer.wantedMode(),
            (sequencer.isHolding() ? StackPanel::tr("Sequence %1, holding shot %2")
                                   : StackPanel::tr("Sequence %1, shot %2"))
                .arg(qt(sequencer.sequence()->id), QString::number(sequencer.shot() + 1)));
    const std::span<const Overrides::Claim> claims = rig.overrides().claims();
    for (auto claim = claims.rbegin(); claim != claims.rend(); ++claim)
        add(Claimant::Override, claim->mode,
            (claim->owner.isAction ? StackPanel::tr("Action %1") : StackPanel::tr("Override %1"))
                .arg(qt(claim->owner.name.text())));
    addZones(false);
    if (assets.project.targeting.mode.isSet() && rig.group().memberCount() > 0)
        add(Claimant::Lock, assets.project.targeting.mode.index, StackPanel::tr("The lock on a target"));
    if (winner == Claimant::YieldingZone)
        addZones(true);
    for (size_t i = rig.graph().layers().size(); i-- > 0;) {
        const GraphState *state = stateWithMode(rig.graph().layers()[i]);
        if (state && assets.graph.layers[i].weight.evaluate(rig.inputs(camera.controlRotation())) > 0)
            add(Claimant::Graph, state->mode.index,
                StackPanel::tr("State %1").arg(qt(assets.statePaths[state->number])));
    }
    if (winner != Claimant::YieldingZone)
        addZones(true);
    add(Claimant::Default, assets.project.defaultMode.index, StackPanel::tr("The project's default"));
    const Map<Zone> &zones = rig.zones().layout().zones;
    for (int i = 0; i < int(zones.size()); ++i) {
        if (rig.zones().isInside(i) && zones[i].value.adjust.isSet())
            section.lines.push_back(
                {StackPanel::tr("Zone %1").arg(qt(zones[i].key.name)), StackPanel::tr("adjusts it")});
    }
    return section;
}

StackSection modesOf(const Camera &camera)
{
    StackSection section{StackPanel::tr("Modes"), StackPanel::tr("No mode is playing.")};
    const std::vector<Share> shares = modeShares(camera);
    for (size_t i = 0; i < shares.size(); ++i) {
        const Blend &blend = camera.rig().stack().layers()[i].blend;
        const bool isBlending = i + 1 < shares.size();
        section.lines.push_back(
            bar(qt(shares[i].name), shares[i].share,
                isBlending ? StackPanel::tr("in over %1").arg(blendText(blend.time, blend.shape)) : ""));
    }
    return section;
}

StackSection tagsOf(const Camera &camera)
{
    StackSection section{StackPanel::tr("Tags"), StackPanel::tr("No mode has a tag.")};
    std::set<std::string> tags;
    for (const Mode &mode : camera.assets().modes) {
        if (!mode.tag.empty())
            tags.insert(mode.tag);
    }
    for (const std::string &tag : tags)
        section.lines.push_back(bar(qt(tag), camera.rig().tagShare(tag)));
    return section;
}

StackSection outputsOf(const Camera &camera)
{
    StackSection section{StackPanel::tr("Mode outputs"), StackPanel::tr("No mode has outputs.")};
    const std::span<const double> values = camera.rig().modeOutputs();
    for (size_t i = 0; i < values.size(); ++i)
        section.lines.push_back(
            {qt(camera.assets().symbols.name(NameKind::ModeOutput, int(i))), QString::number(values[i], 'f', 2)});
    return section;
}

StackSection shakesOf(const Camera &camera)
{
    StackSection section{StackPanel::tr("Shakes"), StackPanel::tr("None is playing.")};
    for (const Shakes::Playing &playing : camera.director().modifiers().shakes().playing()) {
        const Shake &shake = camera.assets().shakes[playing.shake];
        const double falloff =
            playing.origin ? shakeFalloff(shake.falloff, glm::distance(*playing.origin, camera.view().position)) : 1;
        section.lines.push_back(bar(qt(shake.id),
                                    shakeEnvelope(shake, playing.time, playing.stoppedAt) * playing.scale * falloff,
                                    StackPanel::tr("%1 s").arg(playing.time, 0, 'f', 1)));
    }
    for (const Shake &shake : camera.assets().shakes) {
        if (const double strength = shake.ambient.evaluate(camera.rig().inputs(camera.controlRotation())); strength > 0)
            section.lines.push_back(bar(qt(shake.id), strength, StackPanel::tr("ambient")));
    }
    return section;
}

StackSection modifiersOf(const Camera &camera)
{
    StackSection section{StackPanel::tr("Modifiers"), StackPanel::tr("The project has none.")};
    for (const ModifierChain::Link &link : camera.director().modifiers().links()) {
        if (const int *index = std::get_if<int>(&link.handle))
            section.lines.push_back(bar(qt(camera.assets().modifiers[*index].id), link.strength,
                                        link.options.enabled ? "" : StackPanel::tr("off")));
    }
    return section;
}

StackSection targetsOf(const Playtest &playtest)
{
    StackSection section{StackPanel::tr("View target")};
    const Director &director = playtest.camera().director();
    const TargetBlender &targets = director.blender();
    const auto nameOf = [&](int target) { return qt(director.targets().nameOf(target).text()); };
    if (targets.incoming() >= 0)
        section.lines.push_back(
            bar(nameOf(targets.incoming()), targets.weight(),
                StackPanel::tr("in over %1").arg(blendText(targets.blend().time, targets.blend().shape))));
    section.lines.push_back(bar(nameOf(targets.current()), 1 - targets.weight()));
    return section;
}

} // namespace

/// The sections, in as many columns as fit.
class StackPanel::Sheet : public QWidget
{
public:
    explicit Sheet(const std::vector<StackSection> &sections) : m_sections(sections) {}

    void refresh()
    {
        int bottom = 0;
        for (const QRect &place : places())
            bottom = std::max(bottom, place.bottom());
        setMinimumHeight(bottom + gap);
        update();
    }

protected:
    void resizeEvent(QResizeEvent *) override { refresh(); }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        if (m_sections.empty()) {
            painter.setPen(palette().color(QPalette::PlaceholderText));
            painter.drawText(rect(), Qt::AlignCenter, tr("Nothing plays until the project's problems are fixed."));
        }
        const std::vector<QRect> boxes = places();
        for (size_t i = 0; i < m_sections.size(); ++i) {
            QRect row(boxes[i].topLeft(), QSize(boxes[i].width(), rowHeight() - 2));
            QFont bold = font();
            bold.setBold(true);
            painter.setFont(bold);
            painter.setPen(palette().color(QPalette::WindowText));
            painter.drawText(row, Qt::AlignVCenter, m_sections[i].title);
            painter.setFont(font());
            if (m_sections[i].lines.empty())
                paintLine(painter, row.translated(0, rowHeight()), {.note = m_sections[i].whenEmpty});
            for (const StackLine &line : m_sections[i].lines) {
                row.translate(0, rowHeight());
                paintLine(painter, row, line);
            }
        }
    }

private:
    static constexpr int gap = 8;

    int rowHeight() const { return fontMetrics().height() + 7; }

    /// Each section keeps its column, so that nothing jumps sideways as lines come and go.
    std::vector<QRect> places() const
    {
        const int columns = width() >= 640 ? 3 : width() >= 420 ? 2 : 1;
        const int unit = (width() - gap) * 2 / (2 * columns + 1);
        std::vector<int> tops(columns, gap / 2);
        std::vector<QRect> boxes;
        for (size_t i = 0; i < m_sections.size(); ++i) {
            const int column = i < 2 ? 0 : columns < 3 ? columns - 1 : 1 + int(i > 4);
            // The modes have the most to say, and keep room for a blend.
            const int lines = std::max(i == 0 ? 2 : 1, int(m_sections[i].lines.size()));
            const int left = gap + (column == 0 ? 0 : unit / 2 + column * unit);
            boxes.emplace_back(left, tops[column], (column == 0 ? unit * 3 / 2 : unit) - gap,
                               (lines + 1) * rowHeight());
            tops[column] = boxes.back().bottom() + gap / 2;
        }
        return boxes;
    }

    void paintLine(QPainter &painter, const QRect &row, const StackLine &line) const
    {
        if (!line.name.isEmpty())
            painter.fillRect(row, palette().base());
        if (line.share)
            painter.fillRect(QRectF(row.topLeft(), QSizeF(row.width() * saturate(*line.share), row.height())),
                             faded(colors::accent, 0.43));
        QRect room = line.name.isEmpty() ? row : row.adjusted(6, 0, -6, 0);
        const auto write = [&](const QString &text, Qt::Alignment side) {
            const QString shown = fontMetrics().elidedText(text, Qt::ElideRight, room.width());
            painter.drawText(room, int(side | Qt::AlignVCenter), shown);
            const int used = shown.isEmpty() ? 0 : fontMetrics().horizontalAdvance(shown) + gap;
            room.adjust(side == Qt::AlignLeft ? used : 0, 0, side == Qt::AlignLeft ? 0 : -used, 0);
        };
        painter.setPen(palette().color(QPalette::Text));
        write(line.value, Qt::AlignRight);
        write(line.name, Qt::AlignLeft);
        if (line.name.isEmpty())
            painter.setPen(palette().color(QPalette::PlaceholderText));
        write(line.note, line.name.isEmpty() ? Qt::AlignLeft : Qt::AlignRight);
    }

    const std::vector<StackSection> &m_sections;
};

StackPanel::StackPanel(Preview &preview) : m_preview(preview), m_sheet(new Sheet(m_sections))
{
    auto *scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(m_sheet);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(scroll);
    connect(&preview, &Preview::advanced, this, &StackPanel::refresh);
}

void StackPanel::showEvent(QShowEvent *)
{
    refresh();
}

void StackPanel::refresh()
{
    if (!isVisible())
        return;
    std::vector<StackSection> sections;
    if (const Playtest *playtest = m_preview.playtest()) {
        const Camera &camera = playtest->camera();
        sections = {modesOf(camera),   claimsOf(camera), targetsOf(*playtest), tagsOf(camera),
                    outputsOf(camera), shakesOf(camera), modifiersOf(camera)};
    }
    if (sections == m_sections)
        return;
    m_sections = std::move(sections);
    m_sheet->refresh();
}

} // namespace jibarm
