// A comparison as rows, and as a page of evidence.

#include "services/baselines/comparebaseline.h"
#include "services/core/text.h"
#include "services/formats/htmlpage.h"

namespace tw {
namespace {

const QStringList verdictNames{"same", "different", "emptied", "broken", "gone", "unproven"};

} // namespace

QStringList BaselineComparison::changedViews() const {
    QStringList names;
    for (const ViewVerdict& view : views) {
        if (view.hasChanged()) {
            names << view.name;
        }
    }
    return names;
}

bool BaselineComparison::hasUnproven() const {
    return std::ranges::count(views, ViewVerdict::Kind::Unproven, &ViewVerdict::kind) > 0;
}

Report BaselineComparison::report() const {
    Report report{{Columns()
                       .item()
                       .name()
                       .state("verdict", Tr::tr("Verdict"))
                       .number("rows_before", Tr::tr("Rows before"))
                       .number("rows_after", Tr::tr("Rows after"))
                       .text("detail", Tr::tr("Detail"))},
                  {"verdict", "name", "rows_before", "rows_after", "detail"}};
    for (const ViewVerdict& view : views) {
        report.table.rows.append({"view", view.id, view.name, verdictNames[int(view.kind)], orNull(view.rowsBefore),
                                  orNull(view.rowsAfter), orNull(view.detail)});
    }
    const auto countOf = [this](ViewVerdict::Kind kind) {
        return int(std::ranges::count(views, kind, &ViewVerdict::kind));
    };
    const int changed = int(changedViews().size());
    const int same = countOf(ViewVerdict::Kind::Same);
    const int partial = int(std::ranges::count_if(
        views, [](const ViewVerdict& view) { return view.kind == ViewVerdict::Kind::Same && !view.detail.isEmpty(); }));
    report.summary = joinSentences(
        {changed == 0 ? QString() : Tr::tr("%Ln view(s) has(have) changed.", nullptr, changed),
         same == 0 ? QString() : Tr::tr("%Ln view(s) shows(show) the same numbers.", nullptr, same),
         partial == 0 ? QString() : Tr::tr("Of those, %Ln dashboard(s) was(were) seen only in part.", nullptr, partial),
         hasUnproven() ? Tr::tr("%Ln view(s) proves(prove) nothing.", nullptr, countOf(ViewVerdict::Kind::Unproven))
                       : QString()});
    if (!comparedBy.isEmpty() && comparedBy != baseline.takenBy) {
        report.caveat =
            Tr::tr(
                "The baseline was taken as %1, and compared as %2. Row-level security can give them different numbers.")
                .arg(baseline.takenBy, comparedBy);
    }
    if (!unseenIgnored.isEmpty()) {
        report.caveat = joinSentences(
            {report.caveat,
             Tr::tr("These columns were to be ignored, but no view that was read has them: %1. Check their spelling.")
                 .arg(someOf(unseenIgnored, 5))});
    }
    report.incomplete = hasUnproven();
    return report;
}

Report BaselineComparison::cellsReport() const {
    Report cells = report();
    cells.table = {Columns()
                       .itemOf("id", Kind::View)
                       .text("sheet", Tr::tr("Sheet"))
                       .text("key", Tr::tr("Row"))
                       .text("column", Tr::tr("Column"))
                       .text("before", Tr::tr("Before"))
                       .text("after", Tr::tr("After"))
                       .name()};
    cells.brief = {"name", "sheet", "key", "column", "before", "after"};
    for (const ViewVerdict& view : views) {
        if (view.hasChanged() && view.cells.isEmpty()) {
            cells.caveat = joinSentences({cells.caveat, Tr::tr("%1: %2").arg(view.name, view.detail)});
        }
        for (const auto& [sheet, cell] : view.cells) {
            cells.table.rows.append({view.id, orNull(sheet), orNull(cell.key), orNull(cell.column), orNull(cell.before),
                                     orNull(cell.after), view.name});
        }
    }
    return cells;
}

void BaselineComparison::writeEvidence(const QString& path) const {
    const Report verdicts = report();
    HtmlPage page(path, Tr::tr("Comparison with the baseline %1").arg(inQuotes(baseline.name)),
                  joinSentences({verdicts.summary, verdicts.caveat}));
    page.startTable({{}, Tr::tr("Site"), Tr::tr("Time (UTC)"), Tr::tr("Signed in as")});
    page.addRow({Tr::tr("Before"), baseline.site, baseline.takenAt, baseline.takenBy});
    page.addRow({Tr::tr("After"), site, comparedAt, comparedBy});

    QStringList filters;
    std::ranges::transform(baseline.filters, std::back_inserter(filters),
                           [](const ViewFilter& filter) { return filter.field + " = " + filter.value; });
    const auto orNone = [](const QStringList& texts) { return texts.isEmpty() ? Tr::tr("None") : texts.join(", "); };
    page.startTable({Tr::tr("Filters"), Tr::tr("Tolerance"), Tr::tr("Ignored columns"), Tr::tr("Method")},
                    Tr::tr("How it was compared"));
    page.addRow({orNone(filters),
                 rules.tolerance.isRelative ? QString::number(100 * rules.tolerance.amount) + '%'
                                            : QString::number(rules.tolerance.amount),
                 orNone(rules.ignored),
                 Tr::tr("The summary data of each view, as Tableau displays it. The order of rows and columns does not "
                        "count, and numbers count by their value.")});

    page.startTable({Tr::tr("View"), Tr::tr("Verdict"), Tr::tr("Rows before"), Tr::tr("Rows after"), Tr::tr("Detail")},
                    Tr::tr("Views"));
    for (const ViewVerdict& view : views) {
        page.addRow({view.name, verdictNames[int(view.kind)], orNull(view.rowsBefore).toString(),
                     orNull(view.rowsAfter).toString(), view.detail});
    }
    for (const ViewVerdict& view : views) {
        if (!view.cells.isEmpty()) {
            page.startTable({Tr::tr("Sheet"), Tr::tr("Row"), Tr::tr("Column"), Tr::tr("Before"), Tr::tr("After")},
                            view.name);
        }
        for (const auto& [sheet, cell] : view.cells) {
            page.addRow({sheet, cell.key, cell.column, cell.before, cell.after});
        }
    }
    page.commit();
}

} // namespace tw
