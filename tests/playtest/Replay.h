#pragma once

#include "analysis/metrics/FrameReport.h"
#include "support/Assets.h"
#include "support/Check.h"
#include "world/BruteForce.h"
#include "world/Scenes.h"

namespace jibarm::test {

struct PlayedFrame
{
    double t = 0;
    View view;
    Vec3 subject{};
    Json report; ///< From explainFrame().
};

struct ReplayOptions
{
    std::shared_ptr<const Level> level;
    std::vector<double> steps{1.0 / 60};
    double aspect = referenceAspect;
};

class Replay : public std::vector<PlayedFrame>
{
public:
    Replay(const std::vector<std::string> &assets, const std::string &takeFields, const ReplayOptions &options = {});

    /// The frame at this time, which must be one.
    const PlayedFrame &when(double t) const;
    double largestMove() const;
    double largestTurn() const;
    /// The sum of every frame's change of yaw.
    double totalTurn() const;
};

/// Judges the design's "clear" with its own trigonometry, and by brute force.
bool isClear(const BruteForce &judge, const View &view, double aspect, const std::optional<Vec3> &anchor);
/// The number of frames that are not clear, with the subject's center as the anchor.
int clippedFrames(const Replay &replay, const Level &level, double aspect = referenceAspect);

/// A mode's fields for a plain arm of 300 from the capsule's center.
inline const std::string plainArm = R"("pivot": {"anchor": "center"}, "arm": {"offset": [-300, 0, 0]})";
inline const std::string bareArm = plainArm + R"(, "collision": {"type": "none"})";
/// A take's keys for a subject that stands at (0, 0, 90).
inline const std::string standing = R"("keys": [{"t": 0, "position": [0, 0, 90]}])";

inline std::string events(double duration, const std::string &list, const std::string &keys = standing)
{
    return R"("duration": )" + numberText(duration) + ", " + keys + R"(, "events": [)" + list + "]";
}

inline double number(const PlayedFrame &frame, const char *pointer)
{
    return frame.report.at(Json::json_pointer(pointer));
}

inline QString word(const PlayedFrame &frame, const char *pointer)
{
    return QString::fromStdString(frame.report.at(Json::json_pointer(pointer)));
}

inline bool tells(const PlayedFrame &frame, const char *event)
{
    const Json &told = frame.report["events"];
    return std::find(told.begin(), told.end(), event) != told.end();
}

} // namespace jibarm::test
