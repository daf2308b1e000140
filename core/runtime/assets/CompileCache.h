#pragma once

#include "runtime/assets/Compile.h"
#include "runtime/assets/Inheritance.h"

namespace jibarm {

/// What one compile() can spare the next: the settings of the modes, graphs and takes that had nothing to report.
/// These depend only on the asset's JSON, its ancestors' and the project's names. JSON is told apart by its address.
class CompileCache
{
public:
    using Stamp = std::uint64_t;

    /// Forgets what has changed since the last call, or depends on something that has.
    void follow(std::span<const Asset> assets, const Symbols &symbols, const ModeFamilies &families);

    /// The rest are for the assets that were last followed. The stamp stays the same until the asset is forgotten.
    Stamp stampOf(const Asset &asset) const { return m_records.at(asset.json.get()).stamp; }

    /// Null when there are none.
    template <typename Settings>
    const Settings *find(const Asset &asset) const
    {
        return std::get<Kept<Settings>>(m_records.at(asset.json.get()).settings).get();
    }

    template <typename Settings>
    void keep(const Asset &asset, const Settings &settings)
    {
        std::get<Kept<Settings>>(m_records.at(asset.json.get()).settings) = std::make_unique<const Settings>(settings);
    }

private:
    template <typename Settings>
    using Kept = std::unique_ptr<const Settings>;

    struct Record
    {
        std::shared_ptr<const Json> json; ///< Held, so that no other JSON gets its address.
        const Json *parent = nullptr;
        Stamp stamp = 0;
        std::tuple<Kept<Mode>, Kept<Graph>, Kept<Take>> settings;
    };

    Symbols m_symbols;
    std::unordered_map<const Json *, Record> m_records;
    Stamp m_lastStamp = 0;
};

/// The same result as without the cache, sooner when few assets have changed since it was last used.
Compiled compile(std::span<const Asset> assets, CompileCache &cache);

} // namespace jibarm
