#pragma once

#include "playtest/shots/Shots.h"

namespace jibarm::test {

/// A playtest that a test moves on by hand, and that notes what the sequences told the game.
class Performance
{
public:
    Performance(const std::vector<std::string> &assets, const std::string &takeFields,
                const std::shared_ptr<const Level> &level = {}, double aspect = referenceAspect)
        : cameras(camerasOf(assets)), playtest(cameras, {level}, takeOf(*cameras, takeFields), aspect)
    {
        listen();
    }

    Performance &to(double time, double step = 1.0 / 60)
    {
        while (playtest.time() < time) {
            playtest.advanceTo(playtest.time() + step > time - 1e-9 ? time : playtest.time() + step);
            listen();
        }
        return *this;
    }

    const Camera &camera() const { return playtest.camera(); }
    const View &view() const { return camera().view(); }
    const Vec3 &eye() const { return view().position; }
    QString top() const { return QString::fromStdString(cameras->modes[camera().rig().stack().top()].id); }
    bool isPlaying() const { return camera().rig().sequencer().sequence() != nullptr; }
    double fade() const { return camera().director().screen().fadeOpacity(); }
    size_t shakes() const { return camera().director().modifiers().shakes().playing().size(); }
    /// Shots by their modes' ids, "!cue", "(held)" and "end".
    QString story() const { return told.join(' '); }

    std::shared_ptr<const CameraSet> cameras;
    Playtest playtest;
    QStringList told;
    std::vector<double> toldAt;

private:
    void listen()
    {
        for (const Event &event : playtest.events()) {
            const QString name = QString::fromStdString(event.name.text());
            const QString word = event.type == EventType::ShotStarted     ? name
                                 : event.type == EventType::Cue           ? '!' + name
                                 : event.type == EventType::ShotHeld      ? "(held)"
                                 : event.type == EventType::SequenceEnded ? "end"
                                                                          : QString();
            if (!word.isEmpty()) {
                told << word;
                toldAt.push_back(playtest.time());
            }
        }
    }
};

inline std::string sequenceAsset(const std::string &id, const std::string &shots, const std::string &more = {})
{
    return assetText("sequence", id, R"("shots": [)" + shots + "]" + (more.empty() ? "" : ", ") + more);
}

/// A mode about the role "them", who faces the role "me".
inline std::string stagedMode(const std::string &id, const std::string &stage = {}, const std::string &more = {})
{
    return mode(id, R"("pivot": {"anchor": "roles"}, "stage": {"role": "them", "other": "me")" +
                        (stage.empty() ? "" : ", " + stage) + "}" + (more.empty() ? "" : ", ") + more);
}

/// The player, and a stand-in 150 cm in front.
inline const std::string twoRoles = R"("roles": {"me": {"player": true}, "them": {}})";
inline const Vec3 myHead(0, 0, 168.3);
inline const Vec3 theirHead(150, 0, 168.3);

/// These assets, in a project whose default mode "a" is a plain arm.
inline std::vector<std::string> besideAnArm(std::vector<std::string> assets)
{
    assets.push_back(project(R"("defaultMode": "a")"));
    assets.push_back(mode("a", plainArm));
    return assets;
}

} // namespace jibarm::test
