#pragma once

#include <QWidget>

namespace jibarm {

class Preview;

struct StackLine
{
    QString name;
    QString value;
    std::optional<double> share; ///< Drawn as a bar.
    QString note;

    bool operator==(const StackLine &) const = default;
};

struct StackSection
{
    QString title;
    QString whenEmpty;
    std::vector<StackLine> lines;

    bool operator==(const StackSection &) const = default;
};

/// What makes up the present view: the modes' shares, tags and outputs, the effects and the view target.
class StackPanel : public QWidget
{
    Q_OBJECT

public:
    explicit StackPanel(Preview &preview);

    const std::vector<StackSection> &sections() const { return m_sections; }
    QSize sizeHint() const override { return {600, 180}; }

protected:
    void showEvent(QShowEvent *event) override;

private:
    class Sheet;

    void refresh();

    Preview &m_preview;
    std::vector<StackSection> m_sections;
    Sheet *m_sheet;
};

} // namespace jibarm
