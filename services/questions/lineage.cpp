#include "services/cache/resolve.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"
#include "services/questions/audience.h"
#include "services/questions/question.h"

namespace tw {
namespace {

/// Says why, if lineage lacks the subject.
Report aboutNodes(Database& database, const Record& subject, const std::function<Report(const QList<qint64>&)>& make) {
    const QList<qint64> roots = rootsOf(database, subject);
    Report report = make(roots);
    if (!roots.isEmpty()) {
        return report;
    }
    const QString kind = subject[field::kind];
    const Report known = lineageReport(database, kind == "column" || kind == "field");
    const Stream* listed = findKind(kind);
    const bool exists =
        !subject.id().isEmpty() || (listed != nullptr && !resolve(database, *listed, subject.name()).isNull());
    report.summary = Tr::tr("Lineage has no %1 %2.").arg(kind, inQuotes(subject.name()));
    if (!known.incomplete && !exists) {
        throw Error(Fault::BadInput, report.summary + ' ' +
                                         Tr::tr("Search for it to check the name, or sync if it is new. Tableau may "
                                                "also hide its name from this account."));
    }
    report.caveat =
        known.incomplete ? known.caveat : Tr::tr("The Metadata API has not indexed this item yet, or cannot index it.");
    report.incomplete = true;
    return report;
}

Question walkQuestion(const QString& command, const QString& help, Direction direction) {
    Question walk{.command = command, .help = help, .needs = {Kind::LineageNode}};
    const auto subject = walk.lineageSubject(
        Tr::tr("A LUID, database.schema.table.column, or datasource/field; leading parts may be left off"));
    const auto noParts = walk.flag(
        {.name = "--no-parts", .help = Tr::tr("Leave out columns, fields, sheets and embedded data sources")});
    walk.answer = [=](const Inquiry& in) {
        return aboutNodes(in.database, in[subject], [&](const QList<qint64>& roots) {
            Report report = impactReport(in.database, roots, direction);
            report = direction == Direction::Down ? withAudience(in.database, report) : report;
            return in[noParts] ? withoutParts(report) : report;
        });
    };
    return walk;
}

Question sourceQuestion(const QString& command, const QString& help, Report (*make)(Database&, qint64)) {
    Question source{.command = command, .help = help, .needs = {Kind::LineageNode}};
    const auto subject =
        source.lineageSubject(Tr::tr("A published data source's LUID, name or path"), kindName(Kind::Datasource));
    source.answer = [=](const Inquiry& in) {
        return aboutNodes(in.database, in[subject], [&](const QList<qint64>& roots) {
            return withAudience(in.database, make(in.database, roots.value(0)));
        });
    };
    return source;
}

Question formulasQuestion() {
    Question formulas{.command = "formulas", .help = Tr::tr("Every calculated field")};
    const auto search =
        formulas.text({.name = "--search",
                       .help = Tr::tr("Only calculations whose name, data source or formula contains this text")});
    const auto flagged = formulas.flag(
        {.name = "--flagged",
         .help = Tr::tr(
             "Only calculations that share a name with a different formula, or a formula with a different name")});
    formulas.answer = [=](const Inquiry& in) {
        Query query{.streams = streams({Kind::Formula}), .search = in[search], .sort = field::name};
        if (in[flagged]) {
            query.conditions.append({field::flag, Comparison::IsNot});
        }
        Report report = listing(in.database, query);
        const Report known = lineageReport(in.database, true);
        report.brief = {"name", "datasource", "flag", "formula"};
        report.caveat = known.caveat;
        report.incomplete = report.mayLackRows = known.incomplete;
        return report;
    };
    return formulas;
}

} // namespace

void askAboutLineage(QList<Question>& all) {
    all << walkQuestion("impact", Tr::tr("Everything that depends on an item"), Direction::Down)
        << walkQuestion("upstream", Tr::tr("Everything that an item depends on"), Direction::Up)
        << sourceQuestion("report retire",
                          Tr::tr("What would be affected by retiring a data source, with a message for each owner"),
                          retirementReport)
        << sourceQuestion(
               "report certify",
               Tr::tr(
                   "What benefits from certifying a data source, and what reads its tables through uncertified ones"),
               certificationReport)
        << formulasQuestion();
}

} // namespace tw
