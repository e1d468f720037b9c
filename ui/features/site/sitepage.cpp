#include "ui/features/site/sitepage.h"

#include "services/core/text.h"
#include "ui/kit/basics.h"
#include "ui/kit/splitter.h"
#include "ui/kit/tableview.h"
#include "ui/tables/tables.h"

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
                                                {"content_url", Tr::tr("Name in the address")},
                                                {"id", Tr::tr("Site id")},
                                                {"num_users", Tr::tr("Users")},
                                                {"storage", Tr::tr("Storage used (MB)")},
                                                {"storage_quota", Tr::tr("Storage quota (MB)")}};
    static const QHash<QString, QString> words{{"true", Tr::tr("Yes")}, {"false", Tr::tr("No")}};
    Table table{Columns().text("setting", Tr::tr("Setting")).text("value", Tr::tr("Value"))};
    const SiteSettings settings = siteSettings(database);
    for (const auto& [key, value] : settings.asKeyValueRange()) {
        const QVariantList values{labels.value(key, sentenceCase(key)),
                                  words.value(value.toString(), value.toString())};
        const qsizetype lead = QStringList{"name", "server"}.indexOf(key);
        table.rows.insert(lead < 0 ? table.rows.size() : std::min(lead, table.rows.size()), values);
    }
    return table;
}

QWidget* titled(const QString& title, const QList<QWidget*>& buttons, QWidget* table) {

    QWidget* heading = panel(row(QList<QWidget*>{plainLabel(title, "title"), nullptr} + buttons, {10, 0, 8, 0}));
    heading->setMinimumHeight(46);
    return panel(column(nullptr, {heading, table}), "sheet");
}

} // namespace

SitePage::SitePage(OpenSite& site, Tables& tables, Actions& actions)
    : m_streams(new TableView(tr("Sync status"), TableModel::Style::Readable)),
      m_settings(new TableView(tr("Site settings"), TableModel::Style::Readable)),
      m_reloader(site, [this]() -> Reloader::Read {
          return [this](Database& database) -> Reloader::Apply {
              return [this, statuses = streamsTable(database), settings = settingsTable(database)] {
                  m_streams->setTable(statuses);
                  m_settings->setTable(settings);
              };
          };
      }) {
    m_streams->setObjectName("statuses");
    m_settings->setObjectName("settings");
    m_streams->setEmptyText(tr("Nothing has been synced yet. Press F5 to sync."));
    m_settings->setEmptyText(
        tr("The site's settings appear after a sync, if your account has permission to read them."));
    Splitter* splitter = tables.splitter("site")->withPanes(
        titled(tr("Cache"),
               {m_streams->makeFilter(), actions.buttonFor("quickSync"), actions.buttonFor("sync"),
                actions.buttonFor("fullSync")},
               m_streams),
        titled(tr("Site settings"), {m_settings->makeFilter()}, m_settings), {820, 460});
    column(this, {splitter});
    setFocusProxy(m_streams);
    m_reloader.followVisibilityOf(this);
}

} // namespace tw
