#include "editor/viewport/RigOverlay.h"

#include "editor/theme/Theme.h"
#include "editor/viewport/Sketch.h"

#include <QPainter>

namespace jibarm {

namespace {

constexpr QColor pivotColor{0xff, 0xd8, 0x4a};
constexpr QColor laggedColor{0xe0, 0x80, 0xff};
constexpr QColor safeColor{0x4a, 0xe8, 0xe0};
constexpr QColor solverColor{0xff, 0x9e, 0xc8};
constexpr QColor clearColor = colors::axes[1];

void paintLegend(QPainter &painter, const QString &solver)
{
    const std::vector<std::pair<QColor, QString>> rows{{pivotColor, ScenePane::tr("Pivot")},
                                                       {laggedColor, ScenePane::tr("Lagged pivot")},
                                                       {safeColor, ScenePane::tr("Safe point")},
                                                       {clearColor, ScenePane::tr("Feeler clear")},
                                                       {colors::warning, ScenePane::tr("In grace")},
                                                       {colors::error, ScenePane::tr("Feeler hit")},
                                                       {solverColor, solver}};
    const int line = painter.fontMetrics().height();
    int width = 0;
    for (const auto &[color, text] : rows)
        width = std::max(width, painter.fontMetrics().horizontalAdvance(text));
    QPoint at(painter.device()->width() - width - 14, 9);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Sketch::casingColor);
    painter.drawRoundedRect(at.x() - 18, at.y() - 3, width + 26, line * int(rows.size()) + 6, 4, 4);
    for (const auto &[color, text] : rows) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawEllipse(at + QPointF(-9, line / 2.0), 3.5, 3.5);
        painter.setPen(Qt::white);
        painter.drawText(at + QPoint(0, painter.fontMetrics().ascent()), text);
        at.ry() += line;
    }
}

QString describe(const std::optional<SolverTrace> &solver)
{
    if (!solver)
        return ScenePane::tr("Solver idle");
    switch (solver->doing) {
    case SolverTrace::Doing::Avoiding:
        return ScenePane::tr("Solver avoiding");
    case SolverTrace::Doing::Sliding:
        return ScenePane::tr("Solver sliding");
    case SolverTrace::Doing::Chasing:
        return ScenePane::tr("Solver chasing");
    case SolverTrace::Doing::Returning:
        return ScenePane::tr("Solver returning");
    }
    return {};
}

/// Joins the eye to where it would be with nothing in the way, and marks what the solver is dealing with.
void paintSolver(const Sketch &sketch, const Camera &camera)
{
    const Explanation &why = camera.explanation();
    if (const Vec3 &moved = why[Stage::Collision]; glm::length(moved) > 1) {
        const Vec3 &eye = camera.view().position;
        sketch.path({eye - moved, eye}, solverColor);
        sketch.sphere(eye - moved, 8, solverColor);
    }
    if (why.solver)
        sketch.dot(why.solver->point, solverColor, 4);
}

} // namespace

std::vector<FeelerTrace> allFeelers(const Camera &camera)
{
    const auto &swept = camera.explanation().feelers;
    std::vector<FeelerTrace> all(swept.begin(), swept.end());
    for (const FeelerTrace &main : swept) {
        const CollisionSettings &collision = camera.assets().modes[main.mode].collision;
        if (main.feeler != 0 || collision.type != CollisionType::Feelers)
            continue;
        for (int i = 1; i < int(collision.feelers().size()); ++i) {
            const Feeler &feeler = collision.feelers()[i];
            const auto isThis = [&](const FeelerTrace &trace) { return trace.mode == main.mode && trace.feeler == i; };
            if (std::none_of(swept.begin(), swept.end(), isThis))
                all.push_back(
                    {main.mode, i, main.from,
                     main.from + feelerRay(main.to - main.from, feeler.pitch, feeler.yaw, camera.horizon().up()),
                     feeler.radius});
        }
    }
    return all;
}

void paintRig(QPainter &painter, const PictureProjection &projection, const Playtest &playtest)
{
    const Sketch sketch(painter, projection);
    const Camera &camera = playtest.camera();
    for (const Targets::Slot &slot : camera.director().targets().all()) {
        // An actor is drawn, and named, as itself.
        const bool isActor = camera.rig().sequencer().sequence() && camera.rig().roles().bodyNamed(slot.name) &&
                             slot.target && slot.target->subject.object;
        if (slot.target && !isActor) {
            const Pose &pose = slot.target->subject;
            sketch.path({pose.position, pose.position + axesOf(pose.rotation).forward * 50.0}, Qt::lightGray);
            sketch.dot(pose.position, Qt::lightGray, 4);
            sketch.label(pose.position, slot.name.data());
        }
    }
    for (const FeelerTrace &feeler : allFeelers(camera)) {
        const QColor color = !feeler.hit ? clearColor : feeler.graced ? colors::warning : colors::error;
        const Vec3 end = feeler.hit ? feeler.hit->center : feeler.to;
        sketch.path({feeler.from, end}, color, feeler.feeler == 0 ? 2.5 : 1.5);
        sketch.sphere(end, feeler.radius, color);
    }

    const Vec3 pivot = playtest.subject().position + camera.explanation()[Stage::Pivot];
    const Vec3 lagged = pivot + camera.explanation()[Stage::Lag];
    sketch.path({pivot, lagged}, laggedColor);
    sketch.dot(lagged, laggedColor, 6);
    sketch.dot(pivot, pivotColor, 3.5);
    sketch.dot(camera.director().anchor(), safeColor, 3);
    paintSolver(sketch, camera);
    sketch.frustum(camera.view(), camera.screenAspect(), Qt::white);
    paintLegend(painter, describe(camera.explanation().solver));
}

void paintArc(QPainter &painter, const PictureProjection &projection, const PitchArc &arc, std::optional<size_t> hot)
{
    const Sketch sketch(painter, projection);
    std::vector<Vec3> points;
    for (const ArcPoint &point : arc.path())
        points.push_back(point.position);
    sketch.path(points, colors::accent, 2.2);
    const bool canEdit = arc.canEdit(0) || arc.canEdit(1) || arc.canEdit(2);
    for (size_t i = 0; i < arc.handles().size(); ++i) {
        const ArcPoint &handle = arc.handles()[i];
        sketch.dot(handle.position, hot == i ? Qt::white : canEdit ? colors::accent : Qt::gray, canEdit ? 6 : 3);
        if (arc.handles().size() > 1)
            sketch.label(handle.position, QString("%1°").arg(qRound(handle.pitch)));
    }
}

} // namespace jibarm
