#pragma once

#include "editor/preview/Preview.h"

#include <QWidget>

namespace jibarm {

/// Says why the camera moved in the frame under the playhead: each cause, with its part of the move.
class WhySheet : public QWidget
{
    Q_OBJECT

public:
    struct Line
    {
        enum class Kind { Heading, Part, Note };

        Kind kind = Kind::Note;
        QString text;
        QString amount;
        double weight = 0; ///< Against the frame's largest part.
        QColor color;
    };

    explicit WhySheet(Preview &preview);

    std::vector<Line> lines() const;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Preview &m_preview;
};

} // namespace jibarm
