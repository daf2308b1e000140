#pragma once

#include "runtime/fields/Shape.h"

#include <QWidget>

namespace jibarm {

class FormPart;

/// The inspector's form for any record of the field table, over a plain JSON value that it holds.
class RecordForm : public QWidget
{
    Q_OBJECT

public:
    /// Shows the fields with these keys, in this order, or else all of them. `shape` is such as
    /// requestShape().
    explicit RecordForm(const Shape &shape, const std::vector<std::string> &keys = {}, QWidget *parent = nullptr);

    /// The names that its combo boxes and conditions offer.
    void setSymbols(const Symbols &symbols);
    /// Only the fields that have been set.
    const Json &value() const;
    void setValue(const Json &value);

signals:
    /// The user has changed the value.
    void changed();

private:
    class Source;

    std::shared_ptr<Source> m_source;
    FormPart *m_body;
};

} // namespace jibarm
