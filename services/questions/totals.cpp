#include "services/questions/totals.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/domain/counting.h"
#include "services/questions/question.h"

namespace tw {
namespace {

Total sumOf(const QHash<QString, Total>& totals) {
    Total sum;
    for (const Total& total : totals) {
        for (size_t index = 0; index < sum.amounts.size(); ++index) {
            sum.amounts[index] = sum.amounts[index].value_or(0) + total.amounts[index].value_or(0);
        }
    }
    return sum;
}

QString describeTotal(const Total& total) {
    const auto amount = [&total](size_t index) { return total.amounts[index].value_or(0); };
    return Tr::tr("%1, %2, %3 and %L4 MB")
        .arg(countOfKind("workbook", amount(0)), countOfKind("datasource", amount(1)), countOfKind("flow", amount(2)))
        .arg(amount(3));
}

/// With no `earlier`, the changes are unknown.
QVariantList amountCells(const Total& now, const std::optional<Total>& earlier) {
    QVariantList cells;
    for (size_t index = 0; index < now.amounts.size(); ++index) {
        const std::optional<qint64> is = now.amounts[index];
        const std::optional<qint64> was = earlier ? earlier->amounts[index] : std::nullopt;
        cells << (is ? QVariant(*is) : QVariant()) << (is && was ? QVariant(*is - *was) : QVariant());
    }
    return cells;
}

QString monthToCompare(Database& database, const QString& wanted) {
    const QStringList months = earlierMonths(database);
    if (!wanted.isEmpty() && !months.contains(wanted)) {
        throw Error(
            Fault::BadInput,
            months.isEmpty()
                ? Tr::tr(
                      "There are no totals for an earlier month yet. Each sync saves the totals of the current month.")
                : Tr::tr("%1 is not an earlier month with saved totals. Give one of: %2.")
                      .arg(inQuotes(wanted), someOf(months, 24)));
    }
    return wanted.isEmpty() ? months.value(0) : wanted;
}

} // namespace

Report totalsReport(Database& database, Kind by, const QString& month) {
    const Coverage coverage = coverageOfContent(database);
    const QString against = monthToCompare(database, month);
    // Items that an incomplete sync missed would look as if they had been deleted.
    const bool compares = !against.isEmpty() && coverage.caveat.isEmpty();
    const QHash<QString, Total> now = currentTotals(database, by);
    const QHash<QString, Total> earlier = totalsOfMonth(database, by, compares ? against : QString());
    Report report{{Columns()
                       .item()
                       .name()
                       .number("workbooks", Tr::tr("Workbooks"))
                       .number("workbooks_change", Tr::tr("± workbooks"))
                       .as(Look::Difference)
                       .number("datasources", Tr::tr("Data sources"))
                       .number("datasources_change", Tr::tr("± data sources"))
                       .as(Look::Difference)
                       .number("flows", Tr::tr("Flows"))
                       .number("flows_change", Tr::tr("± flows"))
                       .as(Look::Difference)
                       .number("megabytes", Tr::tr("Size (MB)"))
                       .number("megabytes_change", Tr::tr("± MB"))
                       .as(Look::Difference)
                       .time("as_of", Tr::tr("As of"))
                       .time("compared_with", Tr::tr("Compared with"))},
                  {"name"}};
    for (const QString& key : amountKeys) {
        report.brief << (compares ? QStringList{key, key + "_change"} : QStringList{key});
    }
    const QString comparedWith = compares ? syncOfMonth(database, against) : QString();
    QHash<QString, Total> all = earlier;
    all.insert(now);
    for (const auto& [id, total] : all.asKeyValueRange()) {
        const QString nameless = id.isEmpty() && by == Kind::Project ? Tr::tr("Personal spaces") : Tr::tr("Unknown");
        report.table.rows << QVariantList{kindName(by), orNull(id), total.name.isEmpty() ? nameless : total.name} +
                                 amountCells(now.value(id),
                                             compares ? std::optional(earlier.value(id)) : std::nullopt) +
                                 QVariantList{orNull(coverage.syncedAt), orNull(comparedWith)};
    }
    std::ranges::sort(report.table.rows, {},
                      [](const QVariantList& row) { return std::pair(folded(row[2].toString()), row[1].toString()); });

    const int sizeless = database
                             .value("SELECT count(*) - count(size) FROM (SELECT size FROM workbooks_rows UNION ALL "
                                    "SELECT size FROM datasources_rows)")
                             .toInt();
    report.summary = joinSentences(
        {Tr::tr("Total: %1.").arg(describeTotal(sumOf(now))),
         compares ? Tr::tr("On %1: %2.").arg(comparedWith.left(10), describeTotal(sumOf(earlier))) : QString(),
         against.isEmpty()
             ? Tr::tr("Each sync saves the totals of the current month, so changes will be shown from next month on.")
             : QString(),
         sizeless > 0 ? Tr::tr("The sizes exclude %Ln item(s) for which Tableau gave no size.", nullptr, sizeless)
                      : QString()});
    report.caveat =
        joinSentences({coverage.caveat, compares || against.isEmpty()
                                            ? QString()
                                            : Tr::tr("The totals are therefore not compared with an earlier month.")});
    report.incomplete = !coverage.caveat.isEmpty();
    return report;
}

void askAboutTotals(QList<Question>& all) {
    Question totals{.command = "totals",
                    .help = Tr::tr("Content and storage by project or by owner, compared with an earlier month"),
                    .needs = contentKinds};
    const auto by =
        totals.text({.name = "--by", .help = Tr::tr("project (the default) or owner"), .valueName = "WHAT"});
    const auto against = totals.text({.name = "--against",
                                      .help = Tr::tr("The month to compare with; by default the latest earlier one"),
                                      .valueName = "YYYY-MM"});
    totals.answer = [=](const Inquiry& in) {
        const QString word = in.inputs.given(by).value_or("project").toLower();
        if (word != "project" && word != "owner") {
            throw Error(Fault::BadInput, Tr::tr("--by takes project or owner, not %1.").arg(inQuotes(word)));
        }
        return totalsReport(in.database, word == "owner" ? Kind::User : Kind::Project, in[against]);
    };
    all << totals;
}

} // namespace tw
