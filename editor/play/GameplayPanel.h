#pragma once

#include "editor/preview/Preview.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QMenu;
class QPlainTextEdit;
class QPushButton;
class QScrollArea;
class QTreeWidget;

namespace jibarm {

class RecordForm;
struct Offer;

/// Stands in for the game: it asks of the preview's camera all that a take can, and shows what the camera reports.
class GameplayPanel : public QWidget
{
    Q_OBJECT

public:
    explicit GameplayPanel(Preview &preview, QWidget *parent = nullptr);

protected:
    void showEvent(QShowEvent *event) override;

private:
    /// Null for the last entry, which has the fields of all requests.
    const Offer *offer() const;
    Json &filledIn();
    void showRequest();
    void offerNames();
    /// The request's own fields from the form; none, with a message, when they are wrong.
    Requests filledRequest();
    Requests checked(const Json &event);
    void start();
    void undo();
    void tell(const QString &text, bool isProblem);
    QMenu *makeDropMenu();
    void drop(const std::string &stem, const TakeTarget &target);
    void noteEvents();
    void refresh();

    Preview &m_preview;
    QListWidget *m_requests;
    QScrollArea *m_formArea;
    RecordForm *m_form = nullptr;
    std::vector<Json> m_values; ///< By request.
    QLabel *m_note;
    QPushButton *m_start;
    QPushButton *m_end;
    QPushButton *m_drop;
    QPlainTextEdit *m_log;
    QStringList m_unlogged;
    QString m_lastLogged;
    QTreeWidget *m_stages;
    QTimer m_due;
};

} // namespace jibarm
