#pragma once

#include "runtime/math/Horizon.h"
#include "runtime/settings/LevelLayout.h"
#include "runtime/view/View.h"

namespace jibarm {

struct PictureFrame
{
    Horizon horizon; ///< What the view's rotation is measured from.
    Vec3 subject{};
    double screenAspect = referenceAspect;
    bool zooms = false; ///< A picture that is too large narrows its FOV, rather than come closer.
};

/// Slides a view, and closes it in if it must, until its corners are within the bounds. They are measured on the ground
/// at the subject's height if the whole picture looks down, and otherwise on the upright plane through the subject.
View pictureWithin(const View &view, const Zone &bounds, double softness, const PictureFrame &frame);

} // namespace jibarm
