#pragma once

#include "editor/render/Chunks.h"
#include "editor/render/Frustum.h"

#include <QSize>

#include <span>

namespace jibarm {

/// For each batch, which of its chunks may show in a picture of this size. The others are outside the view, or behind
/// larger triangles at every pixel, so leaving them out changes nothing. The eye is in the batches' coordinates.
std::vector<std::vector<bool>> visibleChunks(std::span<const ChunkedBatch> batches, const Frustum &frustum, QSize size);

} // namespace jibarm
