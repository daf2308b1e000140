#pragma once

#include "editor/viewport/PitchArc.h"
#include "editor/viewport/ScenePane.h"

namespace jibarm {

/// This frame's feelers, with those that rest between sweeps filled in: they rest only while they hit nothing.
std::vector<FeelerTrace> allFeelers(const Camera &camera);

/// The frustum, pivot, lagged pivot, safe point, feelers and view targets, with their legend.
void paintRig(QPainter &painter, const PictureProjection &projection, const Playtest &playtest);
void paintArc(QPainter &painter, const PictureProjection &projection, const PitchArc &arc, std::optional<size_t> hot);

} // namespace jibarm
