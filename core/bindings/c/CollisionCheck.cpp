#include "bindings/c/CollisionCheck.h"

#include "runtime/collision/Probe.h"
#include "runtime/support/Text.h"

namespace jibarm::capi {

namespace {

/// Finds the floor with the plainest query that works, and then asks what a right callback could answer in one way
/// only.
class CollisionChecker
{
public:
    CollisionChecker(const HostCollision &collision, const Subject &subject)
        : m_collision(collision), m_subject(subject), m_ball(std::min(20.0, subject.radius / 2))
    {
        if (subject.object)
            m_skipped.push_back(*subject.object);
    }

    std::string run()
    {
        if (!m_collision.callbacks.sweep)
            error("none", "there is no sweep callback, so the camera passes through everything; set one");
        else if (looksPastTheSubject() && findFloor() && measuresRight())
            checkEdgeCases();
        return m_report;
    }

private:
    void add(const char *severity, const char *code, const std::string &words)
    {
        m_report += std::string(severity) + ": " + words + " [" + code + "]\n";
    }

    bool error(const char *code, const std::string &words)
    {
        add("error", code, words);
        return false;
    }

    static std::string centimeters(double length) { return numberText(std::round(length * 10) / 10) + " cm"; }
    Vec3 below(double depth) const { return m_subject.position - m_subject.up * depth; }

    std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius) const
    {
        return m_collision.sweep(from, to, radius, {.skipped = m_skipped});
    }

    bool looksPastTheSubject()
    {
        const Horizon horizon = Horizon().carriedTo(m_subject.up);
        int touches = 0;
        for (const double yaw : {0.0, 90.0, 180.0, 270.0}) {
            const Vec3 outside = m_subject.position + horizon.axesOf({0, yaw, 0}).forward * (2 * m_subject.radius);
            const std::optional<Hit> hit = sweep(outside, m_subject.position, m_ball / 4);
            if (hit && m_subject.object && hit->object == *m_subject.object)
                return error("skipped", "a query hit the subject, which was among the filter's skipped objects; "
                                        "leave out every object in that list");
            // A floor is hit at once, where the position is that of the feet.
            touches += hit && !hit->beganInside && m_subject.distanceTo(hit->center) < m_ball;
        }
        return touches < 3 || error("own-body", "queries hit something that surrounds the subject, probably its own "
                                                "body; give its number as the subject's object, or leave it out");
    }

    bool findFloor()
    {
        m_reach = 4 * m_subject.halfHeight;
        const std::optional<Hit> ray = sweep(below(0), below(m_reach), 0);
        const std::optional<Hit> ball = sweep(below(0), below(m_reach), m_ball);
        if (!ray && ball && !ball->beganInside)
            return error("rays", "a sphere finds the floor, but a radius of 0 does not; cast a ray for that");
        // From a position on the floor, a ray may go either way.
        const double lift = m_subject.halfHeight / 2;
        const std::optional<Hit> floor = ray ? ray : sweep(below(-lift), below(lift), 0);
        if (!floor && !m_subject.grounded) {
            add("warning", "no-floor", "nothing was checked, since the subject is in the air; try again on a floor");
            return false;
        }
        if (!floor)
            return error("no-floor", "nothing is within " + centimeters(m_reach) +
                                         " below a subject that is on the ground; check the collision layers, and "
                                         "that the callback's units and axes are those of the camera's space");
        m_floor = *floor;
        m_depth = glm::dot(m_subject.position - floor->center, m_subject.up);
        return true;
    }

    bool measuresRight()
    {
        const std::optional<Hit> longer = sweep(below(0), below(2 * m_reach), 0);
        if (m_depth > 0 && (!longer || std::abs(longer->fraction * 2 * m_reach - m_depth) > 1 + m_depth / 20))
            return error("units", "the floor moves when the ray is made longer; give the fraction of the path, "
                                  "not a distance");
        const double height = m_subject.halfHeight;
        if (m_depth < height / 3 || (m_subject.grounded && m_depth > 2 * height))
            return error("units", "the floor is " + centimeters(m_depth) +
                                      " below the subject's position, but its half-height is " + centimeters(height) +
                                      "; give the capsule's center, not its feet, and make the camera in the "
                                      "engine's space");
        const std::optional<Hit> ball = sweep(below(0), below(m_reach), m_ball);
        const double gap = ball ? m_depth - ball->fraction * m_reach : 0;
        // On a slope or a step a sphere stops sooner.
        if (gap < m_ball - skin || gap > 2 * m_ball + skin)
            return error("units", "a sphere with a radius of " + centimeters(m_ball) +
                                      (ball ? " stopped " + centimeters(gap) + " above" : " went through") +
                                      " the floor; the radius is in the same units as the path, and is no diameter");
        if (gap > 1.9 * m_ball && glm::dot(ball->normal, m_subject.up) > 0.9 && ball->knowsNormal)
            return error("units", "a sphere stops twice its radius from the floor; the radius is no diameter");
        if (glm::dot(ball->normal, m_subject.up) < 0)
            error("normal", "the floor's normal points down; it goes from the surface toward the sphere");
        else if (!ball->knowsNormal)
            add("warning", "normal", "hits have no normal, so sliding along a wall takes more queries; give it");
        return true;
    }

    void checkEdgeCases()
    {
        std::vector<ObjectId> skipped = m_skipped;
        skipped.push_back(m_floor.object);
        if (const auto hit = m_collision.sweep(below(0), below(m_reach), 0, {.skipped = skipped});
            hit && hit->object == m_floor.object)
            error("skipped", "the floor was hit though it was among the filter's skipped objects; leave out every "
                             "object in that list");
        if (const auto hit = m_collision.sweep(below(0), below(m_reach), 0, {.world = false, .skipped = m_skipped});
            hit && hit->kind != ObjectKind::Character)
            add("warning", "filter", "the floor was hit though the filter left the world out; heed its two flags");

        const Vec3 touching = below(m_depth - m_ball / 2);
        const auto beginsInside = [&](const Vec3 &to) {
            const std::optional<Hit> hit = sweep(touching, to, m_ball);
            return hit && hit->beganInside;
        };
        if (!beginsInside(touching) || !beginsInside(below(0)))
            add("warning", "starts-inside",
                "a sphere that starts in the floor is not stopped, so a moving door can pass over the camera; test "
                "for an overlap first, and give a fraction of 0");

        // A solid floor has a front face or an inside below, and only a sheet has nothing.
        const auto isHitFrom = [&](double depth) { return sweep(below(m_depth + depth), below(m_depth - 2), 0); };
        if (!isHitFrom(2) && !isHitFrom(100) && !isHitFrom(5000))
            add("warning", "back-faces",
                "a ray from below passes through the floor, so the camera can enter one-sided walls from behind; "
                "make surfaces count from both sides");
        checkOverlap();
    }

    void checkOverlap()
    {
        const Rotation down = Horizon().carriedTo(m_subject.up).toWorld({-90, 0, 0});
        const auto overlapsAt = [&](double depth) {
            const View view{.position = below(depth), .rotation = down, .fov = 60, .nearDistance = m_ball};
            return m_collision.overlap(nearPyramid(view, 1), {.skipped = m_skipped}).has_value();
        };
        if (!overlapsAt(m_depth - m_ball / 2))
            error("overlap",
                  "overlap misses a pyramid that reaches into the floor; fix it, or leave that callback out");
        else if (overlapsAt(-m_ball / 2))
            error("overlap", "overlap finds something in the middle of the subject; it must skip what sweep skips");
    }

    const HostCollision &m_collision;
    const Subject &m_subject;
    double m_ball;
    std::vector<ObjectId> m_skipped;
    double m_reach = 0;
    Hit m_floor;
    double m_depth = 0; ///< Of the floor, below the subject's position.
    std::string m_report;
};

} // namespace

std::string collisionFaults(const HostCollision &collision, const Subject &subject)
{
    return CollisionChecker(collision, subject).run();
}

} // namespace jibarm::capi
