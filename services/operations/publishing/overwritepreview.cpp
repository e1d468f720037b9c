#include "services/operations/publishing/overwritepreview.h"

#include "services/core/text.h"
#include "services/documents/difference.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"
#include "services/transfer/serverdocument.h"

namespace tw {
namespace {

constexpr qsizetype mostNamedInPreview = 10;

QStringList workbooksUsing(Database& database, qint64 fieldNode) {
    const Table table = impactReport(database, {fieldNode}, Direction::Down).table;
    QStringList names;
    for (const QVariantList& row : table.rows) {
        const auto cell = [&](const char* key) { return row[table.keys.indexOf(key)].toString(); };
        if (cell("kind") == u"workbook" && cell("certainty") == certaintyName(Certainty::Used)) {
            names << inQuotes(cell("name"));
        }
    }
    return names;
}

QString usersOfLostFields(Database& database, const ItemRef& source, const QList<Document::Field>& lost) {
    QHash<QString, qint64> nodes;
    for (const auto& [number, part] : partsOf(database, nodesOf(database, source).value(0))) {
        nodes[part.name()] = number;
    }
    QStringList sentences;
    QStringList unknown;
    const bool isIncomplete = lineageReport(database, true).incomplete;
    for (const Document::Field& each : lost) {
        const qint64 node = nodes.value(each.label(), nodes.value(each.name));
        if (const QStringList users = node == 0 ? QStringList() : workbooksUsing(database, node); !users.isEmpty()) {
            sentences << Tr::tr("The field %1 goes, which breaks %2.")
                             .arg(inQuotes(each.label()), someOf(users, mostNamedInPreview));
        } else if (node == 0 || isIncomplete) {
            unknown << each.label();
        }
    }
    if (!unknown.isEmpty()) {
        sentences << Tr::tr("Lineage cannot tell which workbooks use these, which go: %1.")
                         .arg(someOf(unknown, mostNamedInPreview));
    }
    return joinSentences(sentences);
}

QString sheetsThatGo(const Document& before, const Document& after) {
    QStringList gone;
    for (const Document::Sheet& sheet : before.sheets) {
        if (!sheet.isHidden && std::ranges::count(after.sheets, sheet.name, &Document::Sheet::name) == 0) {
            gone << inQuotes(sheet.name);
        }
    }
    return gone.isEmpty() ? QString()
                          : Tr::tr("These sheets go, with any subscriptions and custom views that they have: %1.")
                                .arg(someOf(gone, mostNamedInPreview));
}

} // namespace

Task<OverwritePreview> previewOverwrite(Site* site, Record item, Document after, std::stop_token stop) {
    const auto [before, error] = co_await attempt(readServerDocument(site, item, stop));
    throwIfStopped(stop);
    if (error) {
        co_return OverwritePreview{.warning = Tr::tr("What this changes is not known. %1").arg(error->message())};
    }
    OverwritePreview preview{describeDifference(differenceOf(before, after)), sheetsThatGo(before, after)};
    if (item.kind() == Kind::Datasource) {
        preview.warning = co_await site->ask(usersOfLostFields, item.ref(), fieldsLost(before, after));
    }
    co_return preview;
}

} // namespace tw
