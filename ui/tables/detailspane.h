#pragma once

#include "ui/context/opensite.h"
#include "ui/tables/tables.h"

#include <QLabel>
#include <QStackedWidget>
#include <QTabBar>

#include <variant>

namespace tw {

class FactSheet;

/// One record at a glance: its name and its fields.
class DetailsPane : public QStackedWidget {
    Q_OBJECT
public:
    using Subject = std::variant<RowKey, ItemRef>;

    DetailsPane(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection);

    void showSubject(const Subject& subject);
    /// Hides the name and buttons, for a page that shows them itself.
    void hideHeading() { m_heading->hide(); }

signals:
    /// The record has been read. It is null if the item is no longer on the site.
    void shown(const tw::Record& record);

private:
    Reloader::Read prepare();
    void present(const RowKey& key, const Record& record, const QHash<QString, ItemRef>& links);
    void showButtons();

    Selection& m_selection;
    Subject m_subject;
    /// The key of the record that is shown.
    RowKey m_key;

    QLabel* m_nothing;
    QLabel* m_title;
    QLabel* m_kind;
    QList<QToolButton*> m_buttons;
    QWidget* m_heading = nullptr;
    FactSheet* m_facts;
    Reloader m_reloader;
};

} // namespace tw
