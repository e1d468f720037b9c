#include "services/domain/counting.h"

#include "services/core/text.h"

#include <QHash>

namespace tw {

QString countOfKind(const QString& kind, qint64 count) {
    static const QHash<QString, const char*> phrases{
        {"user", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln user(s)")},
        {"group", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln group(s)")},
        {"group_user", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln membership(s)")},
        {"group_set", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln group set(s)")},
        {"project", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln project(s)")},
        {"workbook", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln workbook(s)")},
        {"view", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln view(s)")},
        {"custom_view", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln custom view(s)")},
        {"datasource", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln data source(s)")},
        {"flow", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln flow(s)")},
        {"datasource_connection", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln connection(s)")},
        {"workbook_connection", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln connection(s)")},
        {"virtual_connection_link", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln connection(s)")},
        {"data_alert", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln alert(s)")},
        {"collection", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln collection(s)")},
        {"pulse_metric", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln Pulse metric(s)")},
        {"label", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln label(s)")},
        {"job", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln job(s)")},
        {"started_job", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln job(s)")},
        {"extract_refresh_task", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln refresh task(s)")},
        {"flow_task", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln flow task(s)")},
        {"flow_run", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln flow run(s)")},
        {"subscription", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln subscription(s)")},
        {"schedule", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln schedule(s)")},
        {"webhook", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln webhook(s)")},
        {"formula", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln calculation(s)")},
        {"permission", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln permission rule(s)")},
        {"activity_event", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln event(s)")},
        {"change", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln change(s)")},
        {"step", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln step(s)")},
        {"notification", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln notification(s)")},
        {"database", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln database(s)")},
        {"table", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln table(s)")},
        {"column", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln column(s)")},
        {"custom_sql", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln SQL query(s)")},
        {"virtual_connection", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln virtual connection(s)")},
        {"virtual_table", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln virtual table(s)")},
        {"embedded_datasource", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln embedded data source(s)")},
        {"field", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln field(s)")},
        {"sheet", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln sheet(s)")},
        {"dashboard", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln dashboard(s)")},
        {"flow_step", QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln flow field(s)")}};
    return Tr::tr(phrases.value(kind, QT_TRANSLATE_N_NOOP("Tabwarden", "%Ln item(s)")), nullptr, int(count));
}

} // namespace tw
