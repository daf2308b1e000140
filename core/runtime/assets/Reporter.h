#pragma once

#include "runtime/assets/Asset.h"

#include <map>

namespace jibarm {

class Reporter;

/// What a report can add to its message.
struct Advice
{
    std::string hint; ///< Ends the message.
    std::optional<Mend> mend;
    MissingName missing;
};

enum class Vocabulary { Fixed, ChosenNames };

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
    void error(const char *code, const std::string &message, const Advice &advice = {}) const;
    void warning(const char *code, const std::string &message, const Advice &advice = {}) const;

    /// Suggests the nearest candidate for `word`, which is this field's key or its value. Empty when none is near.
    Advice didYouMean(std::string_view word, const std::vector<std::string> &candidates, Vocabulary vocabulary) const;
    Advice setTo(const Json &value, bool isSafe = false) const;
    Advice removal(bool isSafe = false) const;
};

/// Gives diagnostics their file, line and column.
class Reporter
{
public:
    explicit Reporter(Diagnostics &diagnostics) : m_diagnostics(diagnostics) {}

    Place at(const Asset &asset, const std::string &pointer = {}) { return {this, &asset, pointer}; }
    void report(const Place &place, Severity severity, const char *code, const std::string &message,
                const Advice &advice);
    /// Nothing has been found since there were this many diagnostics, not even what went untold for being too many.
    bool isQuietSince(size_t count) const;
    /// The nearest candidate. It gives up after very many comparisons, so that a broken project is still quick.
    const std::string *closest(std::string_view word, const std::vector<std::string> &candidates);

private:
    size_t m_comparisons = 0;
    Diagnostics &m_diagnostics;
    std::map<std::shared_ptr<const std::string>, SourceMap> m_maps;
};

} // namespace jibarm
