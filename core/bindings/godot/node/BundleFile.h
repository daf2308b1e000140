#pragma once

#include "bindings/godot/node/Conversions.h"

#include <memory>

namespace jibarm::godot {

/// An export, read as Godot reads any file, so that it also comes from a game's pack.
class BundleFile
{
public:
    /// True when there is a new bundle. A file with a fault leaves the last good one.
    bool refresh(const std::string &path);

    /// Comes to own a bundle from the live link, which serves until the file next changes.
    void adopt(jibarm_bundle *bundle) { m_bundle.reset(bundle); }
    /// While this is on, a change of the file is passed over.
    void setHeld(bool isHeld) { m_isHeld = isHeld; }

    jibarm_bundle *get() const { return m_bundle.get(); }
    /// Empty while the file is good.
    const std::string &problem() const { return m_problem; }
    std::vector<const char *> names(jibarm_name_kind kind) const;
    std::vector<const char *> choices(const char *parameter) const;

private:
    std::unique_ptr<jibarm_bundle, jibarm_status (*)(jibarm_bundle *)> m_bundle{nullptr, jibarm_bundle_destroy};
    std::string m_path;
    std::string m_text;
    int64_t m_modified = -1;
    bool m_wasFresh = false;
    bool m_isHeld = false;
    std::string m_problem;
};

} // namespace jibarm::godot
