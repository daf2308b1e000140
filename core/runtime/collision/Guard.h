#pragma once

#include "runtime/collision/Probe.h"
#include "runtime/view/View.h"

namespace jibarm {

/// Leaves a clear view alone. Otherwise it moves the eye toward the anchor, as little as it can, and never turns it.
/// If nothing fits it shortens the near distance, down to 1, and returns true: the view is cramped.
/// It keeps no state, so a view at rest stays still. Unless it `mayShorten`, a cramped view is left as it was.
bool guardView(View &view, const Vec3 &anchor, bool needsSight, double screenAspect, Probe &probe,
               bool mayShorten = true);

} // namespace jibarm
