#include "tests/support/snapshot.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace tw::test {
namespace {

/// The fields by which an item belongs to another.
const QStringList holderFields{"workbook/id", "datasource/id", "flow/id",    "view/id",
                               "content/id",  "contentId",     "project/id", "parentProjectId"};

const Item* findAnywhere(Content& content, const QString& id) {
    for (const QString& path : content.paths()) {
        if (const Item* item = content[path].find(id)) {
            return item;
        }
    }
    return nullptr;
}

const Item* holderOf(Content& content, const Item& item) {
    const auto key = std::ranges::find_if(holderFields, [&item](const QString& each) { return !item[each].isEmpty(); });
    return key == holderFields.end() ? nullptr : findAnywhere(content, item[*key]);
}

QString sortedLines(QStringList lines) {
    lines.sort();
    return lines.join('\n');
}

} // namespace

SiteSnapshots::Snapshot SiteSnapshots::take() {
    Content content;
    m_server.edit([&content](Content& live) { content = live; });
    QStringList paths = content.paths();
    paths.removeIf([](const QString& path) { return path == "jobs" || path == "flows/runs"; });
    for (const QString& path : std::as_const(paths)) {
        for (const Item& item : content[path].items()) {
            m_names[item.id()] = nameOf(content, item);
            if (path == "datasources" && !item["contentUrl"].isEmpty()) {
                m_names[item["contentUrl"]] = m_names.value(item.id());
            }
        }
    }
    Snapshot snapshot;
    for (const QString& path : std::as_const(paths)) {
        for (const Item& item : content[path].items()) {
            std::pair key(path, m_names[item.id()]);
            while (snapshot.contains(key)) {
                key.second += " (another)";
            }
            snapshot[key].aspects = aspectsOf(content, path, item);
            for (const Item* at = &item; at != nullptr; at = holderOf(content, *at)) {
                snapshot[key].ids << at->id();
            }
        }
    }
    return snapshot;
}

QString SiteSnapshots::nameOf(Content& content, const Item& item) {
    if (m_names.contains(item.id())) {
        return m_names[item.id()];
    }
    const QString own = item.name() + item["subject"] + item["value"];
    const Item* holder = holderOf(content, item);
    const bool standsAlone = holder == nullptr || content["projects"].find(holder->id()) != nullptr;
    return standsAlone ? own : (own + " of " + nameOf(content, *holder)).trimmed();
}

QMap<QString, QString> SiteSnapshots::aspectsOf(Content& content, const QString& path, const Item& item) const {
    static const QRegularExpression ignored("^id$|At$|Url$|Count$|^size$|^priority$|^usage/|^domain/|^contentType$");
    QMap<QString, QString> aspects;
    for (const auto& [key, value] : item.fields.asKeyValueRange()) {
        // A view has the owner and the project of its workbook.
        const bool isInherited = path == "views" && key != "name";
        if (!key.contains(ignored) && !isInherited && value != "false") {
            aspects[key] = withNames(value);
        }
    }
    QStringList rules;
    for (const auto& [key, mode] : item.rules.asKeyValueRange()) {
        rules << withNames(key) + ' ' + mode;
    }
    const Item* workbook = path == "views" ? content["workbooks"].find(item["workbook/id"]) : nullptr;
    aspects["rules"] = workbook != nullptr && (*workbook)["showTabs"] == "true" ? "its workbook's" : sortedLines(rules);
    aspects["tags"] = sortedLines(item.tags);
    aspects["members"] = sortedLines(withNames(item.members.join('\n')).split('\n'));
    for (const Item& connection : item.connections) {
        const QString login =
            connection["userName"] + '@' + connection["serverAddress"].toLower() + ':' + connection["serverPort"] + ' ';
        aspects["connections"] += connection["type"] == "sqlproxy" ? QString() : login;
        aspects["passwords"] += connection["embedPassword"] == "true" ? login : QString();
    }
    aspects["intervals"] = item.intervals.empty() ? QString() : QString::fromUtf8(writeXml(item.intervals));
    if (!item.revisions.isEmpty()) {
        const QByteArray file = withNames(QString::fromUtf8(item.revisions.last())).toUtf8();
        aspects["file"] = QCryptographicHash::hash(file, QCryptographicHash::Md5).toHex();
    }
    aspects.removeIf([](const auto& aspect) { return aspect.value().isEmpty(); });
    return aspects;
}

QString SiteSnapshots::withNames(QString text) const {
    static const QRegularExpression word(R"([\w-]{8,})");
    for (const auto& match : word.globalMatch(QString(text))) {
        text.replace(match.captured(), m_names.value(match.captured(), match.captured()));
    }
    return text;
}

QList<SiteDifference> differencesBetween(const SiteSnapshots::Snapshot& before, const SiteSnapshots::Snapshot& after) {
    SiteSnapshots::Snapshot both = before;
    both.insert(after);
    QList<SiteDifference> found;
    for (const auto& key : both.keys()) {
        const SiteSnapshots::Entry was = before.value(key);
        const SiteSnapshots::Entry is = after.value(key);
        if (was.ids.isEmpty() || is.ids.isEmpty()) {
            found.append({key.first, key.second, is.ids.isEmpty() ? "gone" : "made", {}, {}, was.ids + is.ids});
            continue;
        }
        QStringList aspects = was.aspects.keys() + is.aspects.keys();
        aspects.removeDuplicates();
        for (const QString& aspect : std::as_const(aspects)) {
            if (was.aspects[aspect] != is.aspects[aspect]) {
                found.append({key.first, key.second, aspect, was.aspects[aspect], is.aspects[aspect], was.ids});
            }
        }
    }
    return found;
}

QSet<QString> rowsOfRecord(Database& database) {
    QStringList rows;
    for (const QString& table :
         database.texts("SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name != 'own_downloads'")) {
        const QStringList columns =
            database.texts("SELECT 'quote(\"' || name || '\")' FROM pragma_table_info(?, 'main')", {table});
        rows << database.texts(QString("SELECT '%1 ' || %2 FROM main.%1").arg(table, columns.join(" || ' ' || ")));
    }
    return {rows.begin(), rows.end()};
}

} // namespace tw::test
