#pragma once

#include "project/rules/LintRules.h"
#include "runtime/assets/CompileCache.h"

namespace jibarm {

/// What the rules know of an asset in which they found nothing, for as long as its stamp stays the same.
struct LintMemo
{
    struct SoundMode
    {
        NumberSpan pitch;
        std::string tag;
    };

    std::optional<SoundMode> mode;
    std::shared_ptr<const Graph> graph; ///< Linked, if its machines are sound.
    /// The pitch range with which each of its fields is sound, whatever the other assets hold.
    std::optional<NumberSpan> fieldsSoundFor;
    bool usesNames = false; ///< Those fields must still be checked against what the other assets offer.
};

struct LintCache
{
    Json character; ///< The memos hold for this one.
    std::unordered_map<CompileCache::Stamp, LintMemo> memos;
};

} // namespace jibarm
