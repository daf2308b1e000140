#pragma once

#include "editor/curves/CurveModel.h"

#include <QListWidget>

namespace jibarm {

/// Lists the curves in their colors. A check shows a curve, and the current row is the active one.
class CurveLegend : public QListWidget
{
public:
    explicit CurveLegend(CurveModel &model, QWidget *parent = nullptr);

private:
    void rebuild();
    void refresh();

    CurveModel &m_model;
};

} // namespace jibarm
