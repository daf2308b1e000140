#pragma once

#include "editor/curves/CurveModel.h"

#include <QLabel>
#include <QLineEdit>

namespace jibarm {

/// The exact time and value of the selection. A time moves all its keys, so that the earliest lands there.
class KeyFields : public QWidget
{
    Q_OBJECT

public:
    explicit KeyFields(CurveModel &model, QWidget *parent = nullptr);

    void focusValue();

signals:
    /// The user pressed Enter or Esc.
    void done();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Field
    {
        QLabel *label = nullptr;
        QLineEdit *edit = nullptr;
    };

    /// `apply` returns why it refuses the number, or nothing.
    Field addField(const QString &name, QString (KeyFields::*apply)(double));
    QString applyTime(double t);
    QString applyValue(double v);
    void refresh();

    CurveModel &m_model;
    Field m_time;
    Field m_value;
};

} // namespace jibarm
