#include "services/domain/journalkeys.h"

#include "services/domain/field.h"

#include <QStringList>

namespace tw::journalkey {

QString viewOfFacts() {
    QStringList columns{"*"};
    const auto add = [&columns](const char* name, const char* part, const QStringList& path) {
        columns << QString(R"(json_extract("%1", '$.%2') AS %3)").arg(part, path.join('.'), name);
    };
    for (const char* key : {partlyDone, leftAt, reverses, madeIds}) {
        add(key, "state", {key});
    }
    for (const char* key : {was, embeddedLogins, contentUrl, changedAt}) {
        add(key, "before", {key});
    }
    for (const char* key : {sentGist, told, retirement, tags}) {
        add(key, "after", {key});
    }
    add("old_site_role", "before", {field::siteRole});
    add("old_project_id", "before", {field::projectId});
    add("new_project_id", "after", {field::projectId});
    add("new_name", "after", {field::name});
    add("old_host", "before", {login, "host"});
    add("old_port", "before", {login, "port"});
    add("old_user", "before", {login, "user"});
    add("landed_revision", "after", {landed, "revision"});
    add("restored_revision", "after", {undoing, "revision"});
    return "CREATE TEMP VIEW journal_facts AS SELECT " + columns.join(", ") + " FROM main.journal_rows";
}

} // namespace tw::journalkey
