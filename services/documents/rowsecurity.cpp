#include "services/documents/rowsecurity.h"

#include "services/documents/fielduse.h"

namespace tw {
namespace {

using UserFilters = QList<Document::Field>;

/// The user filters that restrict the rows of one source.
struct Restrictions {
    UserFilters everywhere;
    /// By the name of each sheet on the source, also those that have none of their own.
    QMap<QString, UserFilters> bySheet;
};

UserFilters filtersOfWholeSource(const Document::Source& source) {
    UserFilters filters = source.fields;
    filters.removeIf(
        [](const Document::Field& field) { return !field.isUserFilter || field.applied != Document::Applied::Source; });
    return filters;
}

Restrictions restrictionsOf(const ConnectedDocument& connected, const Document::Source& source) {
    const Document& document = connected.document;
    UserFilters onSheets = source.fields;
    onSheets.removeIf(
        [](const Document::Field& field) { return !field.isUserFilter || field.applied != Document::Applied::Sheet; });
    const auto neededBy = [&](const QList<FieldName>& filtered) {
        UserFilters filters = onSheets;
        const QSet<FieldName> needed = filters.isEmpty() ? QSet<FieldName>() : withAllNeeded(document, filtered);
        filters.removeIf([&](const Document::Field& field) { return !needed.contains({source.name, field.name}); });
        return filters;
    };
    Restrictions found{filtersOfWholeSource(source) + neededBy(document.sharedFilters)};
    if (source.isPublished) {
        found.everywhere << filtersOfWholeSource(connected.published.value(source.contentUrl).sources.value(0));
    }
    for (const Document::Sheet& sheet : document.sheets) {
        if (const UserFilters own = neededBy(sheet.filters); !own.isEmpty() || sheet.sources.contains(source.name)) {
            found.bySheet[sheet.name] = own;
        }
    }
    return found;
}

bool holdsFilter(const UserFilters& filters, const Document::Field& wanted) {
    return std::ranges::any_of(filters, [&wanted](const Document::Field& each) {
        return each.name == wanted.name || (!each.formula.isEmpty() && each.formula == wanted.formula);
    });
}

QSet<QString> filtersLostBetween(const Restrictions& before, const Restrictions& after, const Document& documentAfter) {
    const auto isOn = [&after](const QString& sheet, const Document::Field& filter) {
        return holdsFilter(after.everywhere, filter) || holdsFilter(after.bySheet.value(sheet), filter);
    };
    const QStringList sheets = after.bySheet.keys();
    QStringList newSheets = sheets;
    newSheets.removeIf([&before](const QString& sheet) { return before.bySheet.contains(sheet); });
    QSet<QString> lost;
    for (const Document::Field& filter : before.everywhere) {
        const auto restricts = [&](const QString& sheet) { return isOn(sheet, filter); };
        if (sheets.isEmpty() ? !holdsFilter(after.everywhere, filter) : !std::ranges::all_of(sheets, restricts)) {
            lost << filter.label();
        }
    }
    for (const auto& [sheet, filters] : before.bySheet.asKeyValueRange()) {
        // A sheet that is gone may be there under another name.
        const bool stays = std::ranges::count(documentAfter.sheets, sheet, &Document::Sheet::name) > 0;
        const QStringList heirs = stays ? QStringList{sheet} : newSheets;
        for (const Document::Field& filter : filters) {
            if (!heirs.isEmpty() &&
                std::ranges::none_of(heirs, [&](const QString& heir) { return isOn(heir, filter); })) {
                lost << filter.label();
            }
        }
    }
    return lost;
}

/// The user filters behind a data source filter that now keeps different members, such as all of them.
QSet<QString> filtersTurnedBetween(const Document& before, const SourcePair& pair, const Document& after) {
    QSet<QString> turned;
    for (const Document::Definition& old : before.definitions) {
        const auto keepsOthers = [&](const Document::Definition& each) {
            return each.type == old.type && each.source == pair.after.name && each.name == old.name &&
                   each.members != old.members;
        };
        if (old.source != pair.before.name || std::ranges::none_of(after.definitions, keepsOthers)) {
            continue;
        }
        const QSet<FieldName> needed = withAllNeeded(before, {{old.source, old.name}});
        for (const Document::Field& filter : filtersOfWholeSource(pair.before)) {
            if (needed.contains({old.source, filter.name})) {
                turned << filter.label();
            }
        }
    }
    return turned;
}

} // namespace

QList<SourcePair> pairSources(const Document& before, const Document& after) {
    if (!before.isWorkbook) {
        return {{before.sources.value(0), after.sources.value(0)}};
    }
    QList<Document::Source> arrivals = after.sources;
    arrivals.removeIf([&before](const Document::Source& source) {
        return std::ranges::count(before.sources, source.name, &Document::Source::name) > 0;
    });
    QList<SourcePair> pairs;
    for (const Document::Source& source : before.sources) {
        const auto namesake = std::ranges::find(after.sources, source.name, &Document::Source::name);
        for (const Document::Source& heir : namesake == after.sources.end() ? arrivals : QList{*namesake}) {
            pairs.append({source, heir});
        }
    }
    return pairs;
}

QStringList userFiltersLost(const ConnectedDocument& before, const ConnectedDocument& after) {
    // Of several sources that may have taken the place of one, any that has the filter is taken for its heir.
    QHash<QString, QSet<QString>> bySource;
    for (const auto& [old, heir] : pairSources(before.document, after.document)) {
        const QSet<QString> lost =
            filtersLostBetween(restrictionsOf(before, old), restrictionsOf(after, heir), after.document) +
            filtersTurnedBetween(before.document, {old, heir}, after.document);
        bySource[old.name] = bySource.value(old.name, lost) & lost;
    }
    QStringList captions;
    for (const QSet<QString>& lost : std::as_const(bySource)) {
        captions << lost.values();
    }
    captions.sort();
    captions.removeDuplicates();
    return captions;
}

} // namespace tw
