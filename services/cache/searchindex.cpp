#include "services/cache/searchindex.h"

#include "services/core/text.h"

namespace tw {
namespace {

constexpr int slotShift = 40;
// Neither can be typed or sent in XML. The first lets even one character be found at the start of a name, and the
// second keeps a match from spanning two parts.
const QString textStart = "\x02\x02";
const QString partEnd = "\x1F";

/// Like a stream's `searchSlot`, for the rows of `lineage_names`.
constexpr int lineageNamesSlot = 12;

void indexEntry(Database& database, int slot, qint64 number, const QStringList& parts, bool isNew) {
    const QString text = textStart + folded(parts.join(partEnd)) + partEnd;
    const qint64 entry = (qint64(slot) << slotShift) + number;
    if (!isNew) {
        if (database.value("SELECT text FROM search WHERE rowid = ?", {entry}) == text && !parts.isEmpty()) {
            return;
        }
        database.run("DELETE FROM search WHERE rowid = ?", {entry});
    }
    if (!parts.isEmpty()) {
        database.run("INSERT INTO search (rowid, text) VALUES (?, ?)", {entry, text});
    }
}

/// SQL for the numbers of the slot's entries that hold the text.
QString entriesWith(int slot, QString text, const std::function<QString(const QVariant&)>& argument) {
    const qint64 first = qint64(slot) << slotShift;
    // Shorter text has to be looked for row by row, which is quicker in the table that the index keeps it in.
    const QString source = text.toUcs4().size() >= 3
                               ? "search WHERE search MATCH " + argument('"' + text.replace('"', "\"\"") + '"')
                               : "search_content WHERE instr(c0, " + argument(text) + ')';
    return QString("SELECT rowid - %1 AS n FROM mirror.%2 AND rowid BETWEEN %1 AND %3")
        .arg(QString::number(first), source, QString::number(first + (qint64(1) << slotShift) - 1));
}

} // namespace

void indexRow(Database& database, const RowKey& key, const QStringList& parts, bool isNew) {
    if (key.stream->searchSlot > 0) {
        indexEntry(database, key.stream->searchSlot, key.number, parts, isNew);
    }
}

void indexLineageName(Database& database, const QString& name) {
    if (database.value("SELECT 1 FROM lineage_names WHERE name = ?", {folded(name)}).isNull()) {
        const qint64 number = database.insert("INSERT INTO lineage_names (name) VALUES (?)", {folded(name)});
        indexEntry(database, lineageNamesSlot, number, {name}, true);
    }
}

void forgetUnusedLineageNames(Database& database) {
    for (const qint64 number : database.column<qint64>("SELECT n FROM lineage_names m WHERE NOT EXISTS (SELECT 1 FROM "
                                                       "lineage_rows WHERE folded_name = m.name)")) {
        database.run("DELETE FROM lineage_names WHERE n = ?", {number});
        indexEntry(database, lineageNamesSlot, number, {}, false);
    }
}

QString searchHits(const Stream& stream, const QString& text, std::optional<qint64> most,
                   const std::function<QString(const QVariant&)>& argument) {
    // Three characters are enough for the index, and far fewer rows hold a name's first two than its first alone.
    const QString start = text.toUcs4().size() > 1 ? textStart.last(1) : textStart;
    QStringList texts = most ? QStringList{start + text + partEnd, start + text} : QStringList();
    // Views are too many to be read one by one at each keystroke.
    if (!most || stream.kind != Kind::View || text.toUcs4().size() >= 3) {
        texts << text;
    }
    const QString limit = most ? " LIMIT " + QString::number(*most) : QString();
    QStringList selects;
    for (const QString& wanted : std::as_const(texts)) {
        selects << "SELECT n FROM (" + entriesWith(stream.searchSlot, wanted, argument) + limit + ')';
        if (stream.kind == Kind::LineageNode) {
            selects << "SELECT n FROM (SELECT r.n FROM (" + entriesWith(lineageNamesSlot, wanted, argument) +
                           ") hit CROSS JOIN lineage_names m ON m.n = hit.n "
                           "CROSS JOIN lineage_rows r ON r.folded_name = m.name" +
                           limit + ')';
        }
    }
    return selects.join(" UNION ");
}

} // namespace tw
