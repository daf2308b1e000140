#pragma once

#include "world/LevelMesh.h"

#include <memory>

namespace jibarm::bench {

/// A level in Bullet's collision world as its manual sets one up: one btBvhTriangleMeshShape, quantized.
class StockBullet
{
public:
    explicit StockBullet(const LevelMesh &mesh);
    ~StockBullet();

    /// Each gives the fraction of the path that is free.
    double sweep(const Vec3 &from, const Vec3 &to, double radius) const;
    double ray(const Vec3 &from, const Vec3 &to) const;

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

/// Rays in single precision, at the speed of a renderer.
class EmbreeRays
{
public:
    explicit EmbreeRays(const LevelMesh &mesh);

    double ray(const Vec3 &from, const Vec3 &to) const;

private:
    std::shared_ptr<void> m_scene;
};

} // namespace jibarm::bench
