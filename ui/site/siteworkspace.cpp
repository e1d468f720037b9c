#include "ui/site/siteworkspace.h"

#include "services/core/text.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/dataview.h"
#include "ui/widgets/splitter.h"

namespace tw {
namespace {

Table streamsTable(Database& database) {
    Table table = statusTable(allStatuses(database));
    for (QVariantList& values : table.rows) {
        values[0] = findStream(values[0].toString())->plural;
    }
    return table;
}

Table settingsTable(Database& database) {
    static const QHash<QString, QString> labels{{"api_version", Tr::tr("API version")},
                                                {"content_url", Tr::tr("Content URL")},
                                                {"id", Tr::tr("LUID")},
                                                {"num_users", Tr::tr("Users")},
                                                {"storage", Tr::tr("Storage used (MB)")},
                                                {"storage_quota", Tr::tr("Storage quota (MB)")}};
    static const QHash<QString, QString> words{{"true", Tr::tr("Yes")}, {"false", Tr::tr("No")}};
    Table table{{"setting", "value"}};
    const SiteSettings settings = siteSettings(database);
    for (const auto& [key, value] : settings.asKeyValueRange()) {
        const QVariantList values{labels.value(key, sentenceCase(key)),
                                  words.value(value.toString(), value.toString())};
        table.rows.insert(key == "name" || key == "server"
                              ? (key == "name" ? 0 : std::min<qsizetype>(1, table.rows.size()))
                              : table.rows.size(),
                          values);
    }
    return table;
}

QWidget* titled(const QString& title, const QList<QWidget*>& buttons, QWidget* table) {
    QWidget* heading = panel(row(QList<QWidget*>{plainLabel(title, "title"), nullptr} + buttons, {10, 0, 8, 0}));
    heading->setMinimumHeight(46);
    return panel(column(nullptr, {heading, table}), "sheet");
}

} // namespace

SiteWorkspace::SiteWorkspace(Shell& shell)
    : m_streams(new TableView(tr("Sync status"), TableModel::Style::Readable)),
      m_settings(new TableView(tr("Site settings"), TableModel::Style::Readable)),
      m_reloader(shell.site, [this]() -> Reloader::Read {
          return [this](Database& database) -> Reloader::Apply {
              return [this, statuses = streamsTable(database), settings = settingsTable(database)] {
                  m_streams->setTable(statuses);
                  m_settings->setTable(settings);
              };
          };
      }) {
    m_streams->setObjectName("statuses");
    m_settings->setObjectName("settings");
    m_streams->setEmptyText(tr("Nothing has been synced yet. Press F5."));
    m_settings->setEmptyText(tr("The settings come with a sync, if the account may read them."));
    Splitter* splitter =
        (new Splitter(shell.settings, "site"))
            ->withPanes(titled(tr("What the cache holds"),
                               {m_streams->makeFilter(), shell.actions.buttonFor("quickSync"),
                                shell.actions.buttonFor("sync"), shell.actions.buttonFor("fullSync")},
                               m_streams),
                        titled(tr("Site settings"), {m_settings->makeFilter()}, m_settings), {820, 460});
    column(this, {splitter});
    setFocusProxy(m_streams);
    m_reloader.followVisibilityOf(this);
}

} // namespace tw
