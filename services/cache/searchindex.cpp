#include "services/cache/searchindex.h"

#include "services/core/text.h"

namespace tw {
namespace {

constexpr int slotShift = 40;
// Neither can be typed or sent in XML. The first lets even one character be found at the start of a name, and the
// second keeps a match from spanning two parts.
const QString textStart = "\x02\x02";
const QString partEnd = "\x1F";

} // namespace

void indexRow(Database& database, const RowKey& key, const QStringList& parts, bool isNew) {
    if (key.stream->searchSlot == 0) {
        return;
    }
    const QString text = textStart + folded(parts.join(partEnd)) + partEnd;
    const qint64 entry = (qint64(key.stream->searchSlot) << slotShift) + key.number;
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

QString searchHits(const Stream& stream, const QString& text, std::optional<qint64> most,
                   const std::function<QString(const QVariant&)>& argument) {
    const qint64 first = qint64(stream.searchSlot) << slotShift;
    QStringList selects;
    // Three characters are enough for the index, and far fewer rows hold a name's first two than its first alone.
    const QString start = text.toUcs4().size() > 1 ? textStart.last(1) : textStart;
    QStringList texts = most ? QStringList{start + text + partEnd, start + text} : QStringList();
    // Views are too many to be read one by one at each keystroke.
    if (!most || stream.kind != Kind::View || text.toUcs4().size() >= 3) {
        texts << text;
    }
    for (QString wanted : texts) {
        // Shorter text has to be looked for row by row, which is quicker in the table that the index keeps it in.
        const QString source = wanted.toUcs4().size() >= 3
                                   ? "search WHERE search MATCH " + argument('"' + wanted.replace('"', "\"\"") + '"')
                                   : "search_content WHERE instr(c0, " + argument(wanted) + ')';
        selects << QString("SELECT n FROM (SELECT rowid - %1 AS n FROM mirror.%2 AND rowid BETWEEN %1 AND %3%4)")
                       .arg(QString::number(first), source, QString::number(first + (qint64(1) << slotShift) - 1),
                            most ? " LIMIT " + QString::number(*most) : QString());
    }
    return selects.join(" UNION ");
}

} // namespace tw
