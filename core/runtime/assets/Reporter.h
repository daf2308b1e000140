#pragma once

#include "runtime/assets/Asset.h"

#include <map>

namespace jibarm {

class Reporter;

/// A field of an asset, about which something can be reported.
struct Place
{
    Reporter *reporter = nullptr;
    const Asset *asset = nullptr;
    std::string pointer;
    SourceMap::Part part = SourceMap::Part::Value;

    Place operator/(std::string_view key) const { return {reporter, asset, childPointer(pointer, key)}; }
    Place operator/(size_t index) const { return {reporter, asset, childPointer(pointer, index)}; }
    /// The same field, but at its key rather than its value.
    Place key() const { return {reporter, asset, pointer, SourceMap::Part::Key}; }

    /// As a designer would write it: `arm.offset[0]`.
    std::string path() const;
    void error(const char *code, const std::string &message) const;
    void warning(const char *code, const std::string &message) const;
};

/// Gives diagnostics their file, line and column.
class Reporter
{
public:
    explicit Reporter(Diagnostics &diagnostics) : m_diagnostics(diagnostics) {}

    Place at(const Asset &asset, const std::string &pointer = {}) { return {this, &asset, pointer}; }
    void report(const Place &place, Severity severity, const char *code, const std::string &message);

private:
    Diagnostics &m_diagnostics;
    std::map<std::shared_ptr<const std::string>, SourceMap> m_maps;
};

} // namespace jibarm
