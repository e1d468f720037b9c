#pragma once

#include "models/reloader.h"
#include "services/questions/warehouse.h"
#include "ui/kit/mapview.h"
#include "ui/tables/tables.h"

#include <QTabBar>

namespace tw {

/// What a list of changes, or the difference between two dbt builds, would break; and who has mended what.
class WarehousePage : public QWidget {
    Q_OBJECT
public:
    /// `notes` has a sentence for each item, by its id. See `Notice::occasion`.
    using TellOwners =
        std::function<void(const QList<Record>& items, const QHash<QString, QString>& notes, const QString& occasion)>;

    WarehousePage(OpenSite& site, Tables& tables, QSettings& settings, TellOwners tellOwners);

private:
    void askForBuilds();
    void askForList();
    void askForExposures();
    void open(const Inputs& inputs);
    void showRows();
    void showGraph();
    void tell();
    void saveComment();
    QList<CommandLine> commands() const;

    OpenSite& m_site;
    QSettings& m_settings;
    /// The settings key under which the files that were last opened are kept.
    QString m_key;
    TellOwners m_tellOwners;
    Inputs m_inputs;
    /// Nothing until the files have been read.
    std::optional<WarehouseChanges> m_changes;
    /// Why the files could not be read.
    std::optional<Error> m_problem;
    QTabBar* m_tabs;
    QLabel* m_opened;
    ReportView* m_rows;
    MapView* m_graph;
    QList<QToolButton*> m_buttons;
    /// The context object of the latest reading of the files. Replacing it discards the result of an earlier one.
    std::unique_ptr<QObject> m_reading;
    /// The id of the changed table or column that the graph is about.
    QString m_drawn;
    Reloader m_graphReloader;
};

} // namespace tw
