#pragma once

#include <QImage>

namespace jibarm {

class Playtest;

/// A grid of captioned pictures under a title, as one image.
class ContactSheet
{
public:
    ContactSheet(const QString &title, int count, int columns, QSize picture);

    /// Fills the next cell, and captions it with the playtest's time, its modes and its states.
    void add(const QImage &picture, const Playtest &playtest);
    /// Null when it would be too large.
    const QImage &image() const { return m_image; }

private:
    QPoint cornerOf(int cell) const;

    int m_columns;
    QSize m_picture;
    int m_added = 0;
    QImage m_image;
};

} // namespace jibarm
