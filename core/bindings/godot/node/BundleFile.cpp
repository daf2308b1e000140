#include "bindings/godot/node/BundleFile.h"

#include <ctime>

namespace jibarm::godot {

bool BundleFile::refresh(const std::string &path)
{
    const Variant classes = Variant::singleton("ClassDB"_n);
    const auto ask = [&](const Name &method) {
        return classes.call("class_call_static"_n, "FileAccess"_n, method, path);
    };
    const bool isSame = std::exchange(m_path, path) == path;
    if (path.empty() || !ask("file_exists"_n)) {
        m_problem = path.empty() ? "Set Bundle to an export's cameras.json." : "There is no file " + path + ".";
        m_modified = -1;
        return false;
    }
    // Times are in whole seconds, and a designer may export twice in one.
    const auto modified = ask("get_modified_time"_n).to<int64_t>();
    const bool wasFresh = std::exchange(m_wasFresh, std::abs(std::time(nullptr) - modified) < 3);
    const bool wasMissing = m_modified < 0;
    if (std::exchange(m_modified, modified) == modified && isSame && !wasFresh)
        return false;
    const auto text = ask("get_file_as_string"_n).to<std::string>();
    if (std::exchange(m_text, text) == text && isSame && !wasMissing)
        return false;

    jibarm_bundle *loaded = nullptr;
    if (jibarm_bundle_load(text.data(), uint32_t(text.size()), path.c_str(), &loaded) != JIBARM_OK) {
        m_problem = jibarm_last_error();
        return false;
    }
    m_problem.clear();
    if (m_isHeld)
        jibarm_bundle_destroy(loaded);
    else
        m_bundle.reset(loaded);
    return !m_isHeld;
}

std::vector<const char *> BundleFile::names(jibarm_name_kind kind) const
{
    std::vector<const char *> list;
    return m_bundle ? readList(list, jibarm_bundle_get_names, get(), kind) : list;
}

std::vector<const char *> BundleFile::choices(const char *parameter) const
{
    std::vector<const char *> list;
    return readList(list, jibarm_bundle_get_choices, get(), parameter);
}

} // namespace jibarm::godot
