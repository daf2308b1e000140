#pragma once

#include "editor/preview/Preview.h"

#include <QScrollArea>

class QGridLayout;

namespace jibarm {

/// Every parameter as the camera reads it now, to set or to force.
class ParametersPanel : public QScrollArea
{
    Q_OBJECT

public:
    explicit ParametersPanel(Preview &preview, QWidget *parent = nullptr);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();
    void rebuild(const Symbols &symbols);
    void addRow(QGridLayout *grid, int index, const std::string &name, const Parameter &parameter);

    Preview &m_preview;
    QTimer m_due;
    std::string m_layoutKey; ///< All that the rows were made from.
    std::vector<std::function<void()>> m_rowRefreshers;
};

} // namespace jibarm
