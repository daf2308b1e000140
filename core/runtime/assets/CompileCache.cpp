#include "runtime/assets/CompileCache.h"

#include "runtime/fields/Tables.h"

namespace jibarm {

namespace {

bool areSameSymbols(const Symbols &a, const Symbols &b)
{
    for (size_t kind = 0; kind < nameKindCount; ++kind) {
        if (a.names(NameKind(kind)) != b.names(NameKind(kind)))
            return false;
    }
    return std::equal(a.parameters().begin(), a.parameters().end(), b.parameters().begin(),
                      [](const Parameter &x, const Parameter &y) { return writeSettings(x) == writeSettings(y); });
}

} // namespace

void CompileCache::follow(std::span<const Asset> assets, const Symbols &symbols, const ModeFamilies &families)
{
    if (!areSameSymbols(symbols, m_symbols)) {
        m_symbols = symbols;
        m_records.clear();
    }
    const Stamp newestBefore = m_lastStamp;
    std::unordered_map<const Json *, Record> before = std::exchange(m_records, {});
    std::unordered_multimap<const Json *, const Json *> children;
    std::vector<const Json *> changed;
    for (const Asset &asset : assets) {
        const Asset *parentAsset = asset.kind == AssetKind::Mode ? families.parentOf(asset) : nullptr;
        const Json *parent = parentAsset ? parentAsset->json.get() : nullptr;
        if (parent)
            children.emplace(parent, asset.json.get());
        if (auto known = before.extract(asset.json.get()); known && known.mapped().parent == parent) {
            m_records.insert(std::move(known));
        } else {
            m_records[asset.json.get()] = {asset.json, parent, ++m_lastStamp};
            changed.push_back(asset.json.get());
        }
    }
    while (!changed.empty()) {
        const auto [first, last] = children.equal_range(changed.back());
        changed.pop_back();
        for (auto child = first; child != last; ++child) {
            if (Record &record = m_records.at(child->second); record.stamp <= newestBefore) {
                record.stamp = ++m_lastStamp;
                record.settings = decltype(record.settings)();
                changed.push_back(child->second);
            }
        }
    }
}

} // namespace jibarm
