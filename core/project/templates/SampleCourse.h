#pragma once

#include <string>

namespace jibarm {

/// The sample level, to be saved as course.obj: meters, Y up, with the spawn at the origin. docs/guide/levels.md maps
/// it.
std::string sampleCourseObj();
/// Its colors, to be saved beside it as course.mtl.
std::string sampleCourseMtl();

} // namespace jibarm
