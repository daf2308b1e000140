#include "editor/render/MannequinPose.h"

namespace jibarm {

namespace {

constexpr QRgb suit = qRgb(238, 134, 52);
constexpr QRgb shell = qRgb(222, 223, 222);
constexpr QRgb dark = qRgb(66, 76, 94);
constexpr QRgb visor = qRgb(28, 44, 70);
constexpr QRgb lamp = qRgb(70, 205, 235);

struct Ball
{
    Vec3 center;
    double radius;
};

/// Two balls, one above the other, and the cone that joins them. `stretch` scales both about their centers.
void addPill(Mesh &mesh, const Ball &top, const Ball &bottom, QRgb color, const Vec3 &stretch = Vec3(1))
{
    constexpr uint32_t sides = 14;
    constexpr uint32_t ringsPerBall = 4;
    const auto first = uint32_t(mesh.positions.size());
    for (uint32_t ring = 0; ring < 2 * ringsPerBall; ++ring) {
        const bool upper = ring < ringsPerBall;
        const Ball &ball = upper ? top : bottom;
        const double pitch = 90 - 90.0 * (upper ? ring : ring - 1) / (ringsPerBall - 1);
        for (uint32_t side = 0; side < sides; ++side)
            mesh.positions.push_back(ball.center +
                                     axesOf({pitch, 360.0 * side / sides, 0}).forward * stretch * ball.radius);
    }
    for (uint32_t ring = 0; ring + 1 < 2 * ringsPerBall; ++ring) {
        const uint32_t row = first + ring * sides;
        for (uint32_t side = 0; side < sides; ++side) {
            const uint32_t a = row + side;
            const uint32_t b = row + (side + 1) % sides;
            mesh.triangles.push_back({a, b, b + sides});
            mesh.triangles.push_back({a, b + sides, a + sides});
        }
    }
    mesh.colors.resize(mesh.triangles.size(), color);
}

} // namespace

Mesh meshOf(BodyPart part)
{
    Mesh mesh;
    switch (part) {
    case BodyPart::Pelvis:
        addPill(mesh, {{0, 0, 9}, 14.5}, {{0, 0, 1}, 17}, dark, {0.7, 1, 0.65});
        break;
    case BodyPart::Chest:
        addPill(mesh, {{0.5, 0, 43}, 20}, {{0, 0, 15}, 15}, suit, {0.64, 1, 0.65});
        // A pack marks the back and a lamp the front.
        addPill(mesh, {{-13, 0, 44}, 11.5}, {{-12, 0, 27}, 10.5}, shell, {0.6, 1, 0.5});
        addPill(mesh, {{-18.5, 0, 42}, 2.2}, {{-17.2, 0, 29}, 2.2}, dark);
        addPill(mesh, {{12, 0, 41}, 4}, {{12, 0, 40}, 4}, lamp, {0.55, 1, 1});
        break;
    case BodyPart::Head:
        addPill(mesh, {{0, 0, 6}, 5}, {{0, 0, -3}, 5.5}, dark);
        addPill(mesh, {{0.5, 0, 17.3}, 11.2}, {{1.5, 0, 12.5}, 10}, shell, {1, 0.92, 1});
        addPill(mesh, {{5.5, 0, 17}, 9}, {{5.5, 0, 14.5}, 8.5}, visor, {0.9, 1, 0.4});
        break;
    case BodyPart::UpperArm:
        addPill(mesh, {{0, 0, 0}, 7.2}, {{0, 0, 4 - anatomy::armBone}, 4.9}, suit);
        break;
    case BodyPart::Forearm:
        addPill(mesh, {{0, 0, 0}, 5.5}, {{0, 0, -1}, 5.5}, dark);
        addPill(mesh, {{0, 0, -5}, 4.8}, {{0, 0, 6 - anatomy::armBone}, 3.6}, shell);
        addPill(mesh, {{0, 0, 2 - anatomy::armBone}, 4.4}, {{0, 0, -2 - anatomy::armBone}, 4.4}, dark);
        break;
    case BodyPart::Thigh:
        addPill(mesh, {{0, 0, -1}, 8.8}, {{0, 0, -anatomy::legBone}, 6.7}, dark);
        break;
    case BodyPart::Shin:
        addPill(mesh, {{0, 0, -7}, 6.4}, {{0, 0, 1 - anatomy::legBone}, 4.4}, shell);
        break;
    case BodyPart::Foot:
        addPill(mesh, {{4, 0, -3}, 5}, {{5, 0, 2.8 - anatomy::ankle}, 5.6}, suit, {2.3, 1, 0.5});
        break;
    }
    return mesh;
}

} // namespace jibarm
