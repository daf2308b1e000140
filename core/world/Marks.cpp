#include "world/Marks.h"

#include "runtime/support/Text.h"

#include <algorithm>

namespace jibarm {

namespace {

bool mustGo(const LevelObject &object)
{
    return object.role == ObjectRole::LeftOut && !object.isMarkedByRule && !object.isLeftOut();
}

void removeLeftOut(LevelMesh &mesh)
{
    std::size_t kept = 0;
    mesh.min = Vec3(HUGE_VAL);
    mesh.max = Vec3(-HUGE_VAL);
    for (LevelObject &object : mesh.objects) {
        if (mustGo(object))
            object.surfaces.clear();
        for (Surface &surface : object.surfaces) {
            const auto faces = std::span(mesh.triangles).subspan(surface.firstTriangle, surface.triangleCount);
            surface.firstTriangle = kept;
            for (const Face face : faces) {
                mesh.triangles[kept++] = face;
                for (const std::uint32_t corner : face) {
                    mesh.min = glm::min(mesh.min, mesh.vertices[corner]);
                    mesh.max = glm::max(mesh.max, mesh.vertices[corner]);
                }
            }
        }
    }
    mesh.placedTriangles -= mesh.triangles.size() - kept;
    mesh.triangles.resize(kept);
}

} // namespace

ObjectNames::ObjectNames(const std::vector<LevelObject> &objects)
{
    m_sorted.reserve(objects.size());
    for (const LevelObject &object : objects)
        m_sorted.emplace_back(object.name, ObjectId(m_sorted.size()));
    std::ranges::sort(m_sorted);
}

std::vector<ObjectId> ObjectNames::matching(std::string_view pattern) const
{
    const std::string_view start = pattern.substr(0, pattern.find_first_of("*?"));
    std::vector<ObjectId> found;
    for (auto entry = std::ranges::lower_bound(m_sorted, std::pair(start, ObjectId(0)));
         entry != m_sorted.end() && (start == pattern ? entry->first == start : entry->first.starts_with(start));
         ++entry) {
        if (matchesPattern(pattern, entry->first))
            found.push_back(entry->second);
    }
    std::ranges::sort(found);
    return found;
}

LevelMesh marked(LevelMesh mesh, const std::vector<MarkRule> &rules)
{
    if (!rules.empty()) {
        const ObjectNames names(mesh.objects);
        for (const MarkRule &rule : rules) {
            for (const ObjectId id : names.matching(rule.pattern)) {
                mesh.objects[id].mark = rule.mark;
                mesh.objects[id].isMarkedByRule = true;
            }
        }
    }
    for (LevelObject &object : mesh.objects) {
        if (object.role == ObjectRole::Collision && !object.isMarkedByRule)
            object.mark = ObjectMark::CollisionOnly;
    }
    if (std::ranges::any_of(mesh.objects, mustGo))
        removeLeftOut(mesh);
    return mesh;
}

} // namespace jibarm
