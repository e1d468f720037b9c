// The audit rules that need the site's files.

#include "services/audit/inspection.h"
#include "services/core/text.h"
#include "services/documents/fielduse.h"
#include "services/lineage/unseenreaders.h"

namespace tw {
namespace {

/// An extract is found if at least this many of its fields, and at least half, are unused.
constexpr qsizetype leastUnusedFields = 10;
constexpr qsizetype mostNamedInEvidence = 5;

/// The items whose file has been read as it is now. The others get no verdict.
QList<const AuditedItem*> itemsWithFiles(Inspection& site) {
    site.canRelyOn({Kind::File});
    if (statusOf(site.database(), stream(Kind::File)).state == StreamState::Never) {
        return {};
    }
    const QStringList ids = site.database().texts(R"(
        SELECT p.id FROM (SELECT id, updated_at FROM workbooks_rows UNION ALL SELECT id, updated_at FROM datasources_rows) p
        JOIN fetched f ON f.stream = 'files' AND f.parent_id = p.id AND f.stamp = coalesce(p.updated_at, ''))");
    const QSet<QString> read(ids.begin(), ids.end());
    QList<const AuditedItem*> items;
    for (const AuditedItem* item : site.items({Kind::Workbook, Kind::Datasource})) {
        if (read.contains(item->id)) {
            items << item;
        } else {
            site.cannotTell(*item, Tr::tr("Its file has not been read since it last changed."));
        }
    }
    return items;
}

/// Finds the items whose file has something in a column that is a list. Each wording takes those names.
void findListed(Inspection& site, const QString& column, const QString& ofWorkbook, const QString& ofSource) {
    QHash<QString, QStringList> listed;
    site.database().each("SELECT parent_id, j.value FROM files_rows, json_each(" + column + ") j", {},
                         [&listed](const QString& id, const QString& name) { listed[id] << name; });
    for (const AuditedItem* item : itemsWithFiles(site)) {
        if (listed.contains(item->id)) {
            site.found(*item, (item->kind == Kind::Workbook ? ofWorkbook : ofSource)
                                  .arg(someOf(listed[item->id], mostNamedInEvidence)));
        }
    }
}

Document storedDocument(Database& database, const QString& id) {
    return Document::fromJson(database.value("SELECT facts FROM files_rows WHERE parent_id = ?", {id}).toString());
}

/// Empty unless many are unused. An extract leaves out hidden fields, and does not store calculations.
QString unusedIn(const Document::Source& source, const QSet<FieldName>& usedElsewhere) {
    qsizetype stored = 0;
    QStringList unused;
    for (const Document::Field& each : source.fields) {
        if (!each.isHidden && !each.isDerived) {
            ++stored;
            if (each.use == Document::Use::None && !usedElsewhere.contains({source.name, each.name})) {
                unused << each.label();
            }
        }
    }
    if (source.isPublished || unused.size() < leastUnusedFields || 2 * unused.size() < stored) {
        return {};
    }
    return Tr::tr("%L1 of the %L2 fields of %3 are unused and not hidden: %4.")
        .arg(unused.size())
        .arg(stored)
        .arg(inQuotes(source.label()), someOf(unused, mostNamedInEvidence));
}

/// What these workbooks, and the metrics and flows among `others`, use of a published source.
QSet<FieldName> usedByReaders(Database& database, const Document& published, const QString& contentUrl,
                              const QStringList& readers, const QList<UnseenReader>& others) {
    QList<FieldName> used;
    for (const UnseenReader& reader : others) {
        for (const Document::Field& each : published.sources.value(0).fields) {
            if (reader.fields.isEmpty() || reader.fields.contains(each.name, Qt::CaseInsensitive) ||
                reader.fields.contains(each.label(), Qt::CaseInsensitive)) {
                used.append({published.sources.value(0).name, each.name});
            }
        }
    }
    for (const QString& id : readers) {
        for (const Document::Source& source : storedDocument(database, id).sources) {
            for (const Document::Field& each : source.fields) {
                if (source.contentUrl == contentUrl && each.use != Document::Use::None) {
                    used.append({published.sources.value(0).name, each.name});
                }
            }
        }
    }
    return withAllNeeded(published, used);
}

} // namespace

void findIdleUserFilters(Inspection& site) {
    findListed(site, field::idleUserFilters,
               Tr::tr("The user filter %1 is not used by any filter, so it hides no rows from anybody."),
               Tr::tr("The user filter %1 is not used by any data source filter, so anybody who may connect can read "
                      "every row."));
}

void findLocalFiles(Inspection& site) {
    const QString wording = Tr::tr("It reads %1, which is on its author's computer, so Tableau cannot refresh it.");
    findListed(site, field::localFiles, wording, wording);
}

void findUnusedFields(Inspection& site) {
    Database& database = site.database();
    QHash<QString, QString> contentUrls;
    database.each("SELECT id, content_url FROM workbooks_rows WHERE has_extracts UNION ALL SELECT id, content_url FROM "
                  "datasources_rows WHERE has_extracts",
                  {}, [&contentUrls](const QString& id, const QString& url) { contentUrls[id] = url; });
    QHash<QString, QStringList> readers;
    database.each("SELECT j.value, parent_id FROM files_rows, json_each(published_sources) j", {},
                  [&readers](const QString& url, const QString& id) { readers[url] << id; });
    const QList<const AuditedItem*> items = itemsWithFiles(site);
    const QMultiHash<QString, UnseenReader> unseen = unseenReaders(database);
    const bool knowsAllReaders =
        site.canRelyOn({Kind::PulseMetric}) &&
        std::ranges::count(items, Kind::Workbook, &AuditedItem::kind) == site.inventory(Kind::Workbook).items.size();
    for (const AuditedItem* item : items) {
        const QString url = contentUrls.value(item->id);
        const bool isSource = item->kind == Kind::Datasource;
        // A source that no workbook reads is for the rule about orphans.
        if (!contentUrls.contains(item->id) || (isSource && !readers.contains(url))) {
            continue;
        }
        const Document document = storedDocument(database, item->id);
        const QSet<FieldName> used = isSource
                                         ? usedByReaders(database, document, url, readers[url], unseen.values(item->id))
                                         : QSet<FieldName>();
        QStringList sentences;
        for (const Document::Source& source : document.sources) {
            sentences << unusedIn(source, used);
        }
        const QString evidence = joinSentences(sentences);
        if (evidence.isEmpty()) {
            continue;
        }
        if (!isSource) {
            site.found(*item, evidence);
        } else if (knowsAllReaders) {
            site.found(*item, evidence + ' ' + Tr::tr("Flows and unpublished workbooks may use them."));
        } else {
            site.cannotTell(*item,
                            Tr::tr("Not all workbooks and Pulse metrics that may use its fields have been read."));
        }
    }
}

} // namespace tw
