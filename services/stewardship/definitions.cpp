#include "services/stewardship/definitions.h"

#include "services/core/text.h"
#include "services/lineage/lookup.h"

namespace tw {
namespace {

struct FormulaVariant {
    QString name;
    QString formula;
    QStringList fieldIds;
    qint64 certifiedUses = 0;
    /// The names of the data sources and workbooks that define it, the certified ones first.
    QStringList places;
};

/// The variants of each name, by the folded name and then the formula's gist.
QMap<QString, QMap<QString, FormulaVariant>> formulaVariants(Database& database) {
    QMap<QString, QMap<QString, FormulaVariant>> names;
    database.each(R"(
        SELECT f.folded_name, f.gist, f.id, f.name, f.text, d.is_certified IS 1, coalesce(d.name, w.name, p.name)
        FROM lineage_rows f LEFT JOIN lineage_rows p ON p.n = f.parent LEFT JOIN lineage_rows w ON w.n = p.parent
        LEFT JOIN datasources_rows d ON d.id = p.luid
        WHERE f.type = 'CalculatedField' AND f.gist NOT NULL AND f.name NOT NULL ORDER BY 6 DESC, d.id IS NULL, 7, f.id)",
                  {},
                  [&names](const QString& key, const QString& gist, const QString& id, const QString& name,
                           const QString& formula, bool isCertified, const QString& place) {
                      FormulaVariant& variant = names[key][gist];
                      if (variant.fieldIds.isEmpty()) {
                          variant = {name, formula};
                      }
                      variant.fieldIds << id;
                      variant.certifiedUses += isCertified ? 1 : 0;
                      variant.places << place;
                  });
    return names;
}

} // namespace

Report definitionsReport(Database& database, const QString& search) {
    Report report = lineageReport(database, true);
    report.table = {Columns()
                        .name()
                        .identifies()
                        .text("formula", Tr::tr("Formula"))
                        .identifies()
                        .number("variants", Tr::tr("Variants"))
                        .number("uses", Tr::tr("Uses"))
                        .number("certified_uses", Tr::tr("In certified sources"))
                        .texts("field_ids", "field_ids")
                        .internal()
                        .text("defined_in", Tr::tr("Defined in"))};
    report.brief = {"name", "variants", "uses", "certified_uses", "formula"};
    QList<QList<FormulaVariant>> groups;
    const QString wanted = folded(search.trimmed());
    for (const QMap<QString, FormulaVariant>& variants : formulaVariants(database)) {
        if (std::ranges::any_of(variants, [&wanted](const FormulaVariant& each) {
                return folded(each.name).contains(wanted) || folded(each.formula).contains(wanted);
            })) {
            groups << variants.values();
        }
    }
    std::ranges::stable_sort(groups, std::greater(), &QList<FormulaVariant>::size);
    int disputed = 0;
    for (QList<FormulaVariant>& variants : groups) {
        disputed += variants.size() > 1 ? 1 : 0;
        std::ranges::stable_sort(variants, std::greater(), [](const FormulaVariant& each) {
            return std::pair(each.certifiedUses, each.fieldIds.size());
        });
        for (FormulaVariant& each : variants) {
            each.places.removeDuplicates();
            report.table.rows.append({each.name, each.formula, qint64(variants.size()), qint64(each.fieldIds.size()),
                                      each.certifiedUses, each.fieldIds, someOf(each.places, 5)});
        }
    }
    report.summary = groups.isEmpty() ? Tr::tr("No calculation was found.")
                                      : Tr::tr("%Ln name(s) of calculations, %L1 of them with more than one formula.",
                                               nullptr, int(groups.size()))
                                            .arg(disputed);
    return report;
}

} // namespace tw
