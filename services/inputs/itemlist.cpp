#include "services/inputs/itemlist.h"

#include "services/core/wholefile.h"
#include "services/formats/editfile.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTemporaryFile>
#include <QUuid>

namespace tw {
namespace {

/// Throws what is wrong with the row, without saying where it is.
QList<ListedItem> itemsOfRow(const QMap<QString, QString>& cells, bool needsId) {
    if (cells["id"].trimmed().isEmpty() && needsId) {
        throw Error(Fault::BadInput, Tr::tr("the id is missing. Fill it in, or remove the row."));
    }
    if (cells["id"].trimmed().isEmpty()) {
        return {ListedItem()};
    }
    const QString kind = columnKeyOf(cells["kind"]).replace("data_source", "datasource");
    if (lookOf(kind).singular.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("%1 is not a kind of item. Use a kind such as workbook or datasource.")
                                         .arg(inQuotes(cells["kind"])));
    }
    const QString verdict = cells["verdict"].trimmed().toLower();
    const QString keep = cells["keep"].trimmed().toLower();
    QList<ListedItem> items;
    for (const QString& id : cells[cells["ids"].isEmpty() ? "id" : "ids"].toLower().split('|')) {
        const bool isView = (kind == u"sheet" || kind == u"dashboard") && !QUuid::fromString(id.trimmed()).isNull();
        // A spreadsheet writes "true" in its own language, so only what is plainly false does not keep the item.
        items.append({{findKind(isView ? "view" : kind), id.trimmed()},
                      cells["version"].trimmed(),
                      cells.contains("rule") ? !verdict.isEmpty() && verdict != u"finding"
                                             : QStringList{"accepted", "exempt", "unknown"}.contains(verdict),
                      !QStringList{"", "false", "no", "0"}.contains(keep),
                      QStringList{"stale", "unused-refreshes", "inactive-users"}.contains(cells["rule"])
                          ? cells["as_of"]
                          : QString()});
    }
    return items;
}

QList<ListedItem> itemsOfJson(const QByteArray& bytes, bool needsIds) {
    QJsonParseError error;
    const QJsonDocument json = QJsonDocument::fromJson(bytes, &error);
    if (!json.isArray()) {
        throw Error(Fault::BadInput, Tr::tr("The file is not a JSON list of rows (%1). Export the list again. On the "
                                            "command line, use --format json.")
                                         .arg(error.errorString()));
    }
    QList<ListedItem> items;
    for (const QJsonValue row : json.array()) {
        QMap<QString, QString> cells;
        for (const QString& key : row.toObject().keys()) {
            cells[columnKeyOf(key)] =
                row[key].isArray() ? row[key].toVariant().toStringList().join('|') : row[key].toVariant().toString();
        }
        if (!cells.contains("kind") || !cells.contains("id")) {
            throw Error(Fault::BadInput, Tr::tr("Each row needs the keys kind and id. Export the list again with those "
                                                "columns. On the command line, include them in --columns."));
        }
        items << itemsOfRow(cells, needsIds);
    }
    return items;
}

QList<ListedItem> itemsOfFile(const QString& path, bool needsIds) {
    if (QFile file(path); file.open(QIODevice::ReadOnly) && file.size() <= maxEditFileBytes) {
        static const QRegularExpression json(R"(\A\s*(\[\s*[{\]]|\{\s*"))");
        if (QTextStream(file.peek(256)).readAll().contains(json)) {
            return itemsOfJson(QTextStream(&file).readAll().toUtf8(), needsIds);
        }
    }
    QList<ListedItem> items;
    for (const EditFile& sheet : EditFile::readEach(path)) {
        for (qsizetype index = 0; index < sheet.size(); ++index) {
            const EditRow row = sheet.row(index);
            try {
                items << itemsOfRow(row.cells, needsIds);
            } catch (const Error& error) {
                throw badLine(row.line, error.message());
            }
        }
    }
    return items;
}

/// An item that several rows name is chosen if any of them is a finding, and kept if any says so.
QList<ListedItem> fittingRows(const QList<ListedItem>& rows, const Kinds& kinds, bool sparesKept,
                              QStringList& leftOut) {
    QSet<QString> keptIds;
    for (const ListedItem& row : rows) {
        keptIds << (sparesKept && row.isKept ? row.item.id : QString());
    }
    QList<ListedItem> fitting = rows;
    const auto leaveOut = [&](const std::function<bool(const ListedItem&)>& test) {
        return int(fitting.removeIf(test));
    };
    if (const int count = leaveOut([](const ListedItem& row) { return row.item.id.isEmpty(); })) {
        leftOut << Tr::tr("Left out: %Ln row(s) with no id.", nullptr, count);
    }
    if (const int count =
            leaveOut([&](const ListedItem& row) { return row.item.isNull() || !kinds.contains(row.item.kind()); })) {
        leftOut << Tr::tr("Left out: %Ln row(s) of a kind that this command does not apply to.", nullptr, count);
    }
    leftOut << removeNonFindings(fitting);
    if (const int count = leaveOut([&](const ListedItem& row) { return keptIds.contains(row.item.id); })) {
        leftOut << Tr::tr("Left out: %Ln row(s) marked to keep.", nullptr, count);
    }
    QSet<QString> seen;
    fitting.removeIf([&seen](const ListedItem& row) {
        const qsizetype before = seen.size();
        seen << row.item.id;
        return seen.size() == before;
    });
    return fitting;
}

/// Server gives no dates of use, only counts.
QSet<QString> usedSinceTheirAudit(Database& database, const QList<ListedItem>& rows) {
    QSet<QString> used;
    for (const ListedItem& row : rows) {
        if (const QDateTime audited = parseTime(row.unusedAt);
            audited.isValid() &&
            !database
                 .value("SELECT 1 FROM users_rows WHERE id = ?1 AND last_login >= ?2 UNION SELECT 1 FROM usage_rows "
                        "WHERE id = ?1 AND (last_accessed_at >= ?2 OR hits_14_days > 0)",
                        {row.item.id, isoTime(audited)})
                 .isNull()) {
            used << row.item.id;
        }
    }
    return used;
}

QList<ChosenItem> existingItems(Database& database, const QList<ListedItem>& rows) {
    QList<RowKey> keys;
    QHash<QString, QString> versions;
    for (const ListedItem& row : rows) {
        keys << keyOf(database, row.item);
        versions[row.item.id] = row.version;
    }
    keys.removeAll(RowKey());
    QList<ChosenItem> items;
    for (const Record& item : recordsAt(database, keys)) {
        items.append({.item = item, .version = versions[item.id()]});
    }
    return items;
}

/// Whether the history or a plan names any of the items, as it does once an item has been deleted.
bool wasAnyKnown(Database& database, const QList<ListedItem>& rows) {
    QStringList ids;
    std::ranges::transform(rows, std::back_inserter(ids), [](const ListedItem& row) { return row.item.id; });
    return !database
                .value("SELECT 1 FROM (SELECT id FROM changes_rows UNION ALL SELECT id FROM journal_rows) WHERE id IN "
                       "(SELECT value FROM json_each(?)) LIMIT 1",
                       {ids})
                .isNull();
}

} // namespace

QList<ListedItem> readItemList(const QString& path, bool needsIds) {
    if (path != u"-" && QFileInfo(path).isFile()) {
        return itemsOfFile(path, needsIds);
    }
    // A pipe can be read only once, and a spreadsheet only from a file.
    QFile input(path);
    if (!(path == u"-" ? input.open(stdin, QIODevice::ReadOnly) : input.open(QIODevice::ReadOnly))) {
        throw Error(Fault::BadInput, Tr::tr("Cannot read %1: %2. Check the path.").arg(path, input.errorString()));
    }
    const QByteArray bytes = readAtMost(input, maxEditFileBytes + 1);
    QTemporaryFile copy;
    if (!copy.open() || copy.write(bytes) != bytes.size() || !copy.flush()) {
        throw Error(
            Fault::Storage,
            Tr::tr("Cannot write a temporary file: %1. Check that the disk is not full.").arg(copy.errorString()));
    }
    return itemsOfFile(copy.fileName(), needsIds);
}

QString removeNonFindings(QList<ListedItem>& rows) {
    const int count = int(rows.removeIf([](const ListedItem& row) { return row.isNoFinding; }));
    return count == 0 ? QString()
                      : Tr::tr("Left out: %Ln row(s) that an audit marked as accepted or exempt, or has no verdict on.",
                               nullptr, count);
}

QList<ItemRef> itemsAmong(const QList<ListedItem>& rows) {
    QList<ItemRef> items;
    std::ranges::transform(rows, std::back_inserter(items), &ListedItem::item);
    items.removeIf([](const ItemRef& item) { return item.isNull(); });
    return items;
}

Task<ListedChoice> chooseListed(Site* site, QList<ListedItem> rows, Kinds kinds, bool sparesKept,
                                std::stop_token stop) {
    QStringList leftOut;
    rows = fittingRows(rows, kinds, sparesKept, leftOut);
    QList<ItemRef> listed = itemsAmong(rows);
    listed.removeIf([](const ItemRef& item) { return item.stream->fetcher != Fetcher::List; });
    for (const ItemRef& item : std::as_const(listed)) {
        if (QUuid::fromString(item.id).isNull()) {
            throw Error(
                Fault::BadInput,
                Tr::tr("%1, in the column id, is not a LUID. Export the list again, and leave its id column unchanged.")
                    .arg(inQuotes(item.id)));
        }
    }
    Freshened fresh = co_await freshenItems(site, listed, stop);
    if (std::ranges::any_of(
            rows, [](const ListedItem& row) { return !row.unusedAt.isEmpty() && row.item.kind() != Kind::User; })) {
        const Freshness usage{{Kind::Usage}};
        fresh.add(co_await freshen(site, usage, stop));
    }
    const QSet<QString> used = co_await site->ask(usedSinceTheirAudit, rows);
    if (const int count = int(rows.removeIf([&used](const ListedItem& row) { return used.contains(row.item.id); }));
        count > 0) {
        leftOut << Tr::tr("Left out: %Ln row(s) that the audit found unused, but that has(have) been used since.",
                          nullptr, count);
    }
    const QList<ChosenItem> items = co_await site->ask(existingItems, rows);
    if (items.isEmpty() && !rows.isEmpty() && used.isEmpty() && fresh.problem.isEmpty()) {
        const bool wasKnown = co_await site->ask(wasAnyKnown, rows);
        if (!wasKnown) {
            throw Error(Fault::BadInput,
                        Tr::tr("This site has none of the items in the list. Check that the list is from this site."));
        }
    }
    if (const int gone = int(rows.size() - items.size()); gone > 0) {
        leftOut << Tr::tr("Left out: %Ln item(s) that this site does not have, or no longer has.", nullptr, gone);
    }
    co_return ListedChoice{items, joinSentences(leftOut), fresh};
}

} // namespace tw
