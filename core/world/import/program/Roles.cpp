#include "world/import/program/Roles.h"

#include "runtime/settings/NameHint.h"
#include "runtime/support/Text.h"
#include "world/import/program/Words.h"

namespace jibarm {

namespace {

constexpr const char *digits = "0123456789";

struct Hint
{
    ObjectRole role = ObjectRole::Ordinary;
    bool reachesChildren = false;
};

Hint hintIn(std::string_view name)
{
    const NameHint hint = nameHint(name);
    if (hint == NameHint::None)
        return {};
    return {hint == NameHint::Collision ? ObjectRole::Collision : ObjectRole::LeftOut,
            hint == NameHint::LeftOutWithChildren};
}

struct Detail
{
    std::string thing; ///< The name without its level: "Rock.001" for "Rock_LOD2.001".
    std::optional<unsigned> level;
};

Detail detailIn(const std::string &name)
{
    const std::size_t dot = name.find_last_not_of(digits);
    const std::size_t end = dot != name.npos && name[dot] == '.' ? dot : name.size();
    const std::string stem = "_" + lowered(name.substr(0, end));
    const std::size_t number = stem.find_last_not_of(digits) + 1;
    const std::optional<unsigned> level = numberOf<unsigned>(std::string_view(stem).substr(number));
    if (!level || !std::string_view(stem).substr(0, number).ends_with("_lod"))
        return {name};
    return {name.substr(0, std::max<std::size_t>(number, 5) - 5) + name.substr(end), level};
}

/// Marks the siblings for which another of them, or their parent, shows the same thing in more detail.
void findCoarser(const Scene &scene, const std::vector<NodeId> &siblings, std::vector<ObjectRole> &roles)
{
    const NodeId parent = scene.nodes[siblings.front()].parent;
    std::vector<Detail> details;
    details.reserve(siblings.size());
    for (const NodeId node : siblings) {
        const SceneNode &own = scene.nodes[node];
        details.push_back(detailIn(own.name.empty() ? own.meshName : own.name));
    }
    const bool areNumbered = std::ranges::any_of(details, [](const Detail &one) { return one.level.has_value(); });
    if (scene.nodes[parent].isLodGroup) {
        for (unsigned i = 0; i < details.size(); ++i)
            details[i] = {"", areNumbered ? details[i].level : i};
    } else if (!areNumbered) {
        return;
    }

    std::map<std::string, unsigned> finest;
    if (!scene.nodes[parent].pieces.empty() && roles[parent] == ObjectRole::Ordinary) {
        const Detail detail = detailIn(scene.nameOf(parent));
        finest[detail.thing] = detail.level.value_or(0);
    }
    for (const Detail &detail : details) {
        unsigned &level = finest.try_emplace(detail.thing, UINT32_MAX).first->second;
        // Something with no name is not a finer level of "LOD1".
        if (detail.level || !detail.thing.empty() || scene.nodes[parent].isLodGroup)
            level = std::min(level, detail.level.value_or(0));
    }
    for (std::size_t i = 0; i < siblings.size(); ++i) {
        if (details[i].level > finest[details[i].thing])
            roles[siblings[i]] = ObjectRole::CoarserDetail;
    }
}

} // namespace

std::vector<ObjectRole> rolesOf(Scene &scene)
{
    const std::size_t count = scene.nodes.size();
    std::vector<ObjectRole> roles(count);
    std::vector<Hint> hints(count);
    for (NodeId id = 1; id < count; ++id) {
        const SceneNode &node = scene.nodes[id];
        const Hint above = hints[node.parent];
        hints[id] = above.reachesChildren ? above : hintIn(node.name.empty() ? node.meshName : node.name);
        if (hints[id].role == ObjectRole::Ordinary && (node.name.empty() || node.isPartOfParent))
            hints[id] = above;
        roles[id] = node.isCoarser ? ObjectRole::CoarserDetail : hints[id].role;
    }

    // Only what is seen can stand in for a coarser level.
    std::vector<std::vector<NodeId>> seenChildren(count);
    std::vector<bool> hasChildren(count);
    for (NodeId id = count - 1; id > Scene::root; --id) {
        const SceneNode &node = scene.nodes[id];
        hasChildren[node.parent] = true;
        if (!seenChildren[id].empty() || (!node.pieces.empty() && roles[id] == ObjectRole::Ordinary))
            seenChildren[node.parent].push_back(id);
        if (roles[id] == ObjectRole::Collision && node.pieces.empty() && !hasChildren[id] && !node.name.empty() &&
            !node.isPartOfParent)
            scene.doubt(describeObject(scene, id), "is named as a collider but has no faces, so it stops nothing; "
                                                   "give it a mesh");
    }
    for (NodeId id = 0; id < count; ++id) {
        // A hull is for the thing, whichever level it is filed under.
        if (roles[scene.nodes[id].parent] == ObjectRole::CoarserDetail && roles[id] != ObjectRole::Collision)
            roles[id] = ObjectRole::CoarserDetail;
        std::ranges::reverse(seenChildren[id]);
        if (!seenChildren[id].empty())
            findCoarser(scene, seenChildren[id], roles);
    }
    return roles;
}

} // namespace jibarm
