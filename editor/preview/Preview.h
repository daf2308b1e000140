#pragma once

#include "analysis/Playtest.h"
#include "editor/document/Document.h"

namespace jibarm {

/// Plays the document's cameras in its level, and follows every edit. Panels watch and steer the game through this.
class Preview : public QObject
{
    Q_OBJECT

public:
    explicit Preview(Document &document, QObject *parent = nullptr);

    /// Null until the project has compiled once and its level has loaded.
    const Playtest *playtest() const { return m_playtest ? &*m_playtest : nullptr; }

    /// Plays one event of a take, such as {"shake": "hit"}, now.
    void fire(const Json &event);
    /// The parameter's value as the camera reads it; none when there is no such parameter.
    std::optional<double> parameter(const std::string &name) const;
    /// Drives a parameter from a gesture: pitch turns the aim, and those that the camera works out are forced.
    void drive(const std::string &name, double value);
    /// Pins a parameter until it is given no value.
    void force(const std::string &name, std::optional<double> value);

    void advance(double dt);

signals:
    /// A frame has been played, or an edit has changed the present one.
    void advanced();

private:
    void followDocument();
    int parameterIndex(const std::string &name) const;

    Document &m_document;
    std::optional<Playtest> m_playtest;
};

} // namespace jibarm
