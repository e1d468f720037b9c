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
                                         Tr::tr("Look for it with `search`, or sync if it is new. Tableau may also "
                                                "hide its name from this account."));
    }
    report.caveat = known.incomplete ? known.caveat : Tr::tr("The Metadata API has not indexed it yet, or cannot.");
    report.incomplete = true;
    return report;
}

Question walkQuestion(const QString& command, const QString& help, Direction direction) {
    Question walk{.command = command, .help = help, .needs = {Kind::LineageNode}};
    const auto subject = walk.lineageSubject(
        Tr::tr("A LUID, database.schema.table.column, or source/field; leading parts may be left off"));
    const auto noParts =
        walk.flag({.name = "--no-parts", .help = Tr::tr("Leave out columns, fields, sheets and embedded sources")});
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
        formulas.text({.name = "--search", .help = Tr::tr("Only those whose name, source or formula holds this")});
    const auto flagged = formulas.flag(
        {.name = "--flagged", .help = Tr::tr("Only those that share a name or a formula with a different one")});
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
    all << walkQuestion("impact", Tr::tr("All that depends on an item"), Direction::Down)
        << walkQuestion("upstream", Tr::tr("All that an item depends on"), Direction::Up)
        << sourceQuestion("report retire", Tr::tr("What would lose a data source, with a message for each owner"),
                          retirementReport)
        << sourceQuestion("report certify", Tr::tr("Who benefits from certifying a data source, and who goes round it"),
                          certificationReport)
        << formulasQuestion();
}

} // namespace tw
