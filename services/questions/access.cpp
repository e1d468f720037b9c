#include "services/access/capabilities.h"
#include "services/access/changes.h"
#include "services/access/reports.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/questions/question.h"

namespace tw {
namespace {

Question accessQuestion(const QString& word, const QString& help, const QString& title = {}) {
    Question about{.command = "access " + word, .help = help, .title = title};
    std::ranges::transform(accessStreams(), std::back_inserter(about.needs), &Stream::kind);
    return about;
}

/// Declares the capability option, and returns a function that reads it as an API name. Two kinds of item can have
/// different capabilities under one label.
std::function<QString(const Inquiry&)> takeCapability(Question& about) {
    Parameter parameter{.name = "--capability",
                        .help = Tr::tr("The capability to check; Read by default"),
                        .label = Tr::tr("Capability"),
                        .fieldName = "capability",
                        .valueName = "NAME"};
    for (const Kind kind : contentKinds + Kinds{Kind::Project}) {
        for (const Capability& each : capabilitiesOf(kind)) {
            const bool isTaken = std::ranges::count(parameter.choices, each.label, &Choice::label) > 0;
            if (std::ranges::count(parameter.choices, each.name, &Choice::value) == 0) {
                parameter.choices.append({each.name, isTaken ? each.label + " (" + kindName(kind) + ')' : each.label});
            }
        }
    }
    return [input = about.choice(parameter)](const Inquiry& in) {
        return parseCapability({}, in.inputs.given(input).value_or("Read"));
    };
}

Question whoMayUseAnItem() {
    Question about = accessQuestion("item", Tr::tr("Who may do something with an item, and why"));
    const auto item = about.subject(securedKinds());
    const auto capability = about.text({.name = "--capability",
                                        .help = Tr::tr("The capability to check, or all; Read by default"),
                                        .valueName = "NAME"});
    const auto groups =
        about.flag({.name = "--groups", .help = Tr::tr("Give a row for each group instead of each user")});
    about.answer = [=](const Inquiry& in) {
        QStringList capabilities;
        if (in[capability] == u"all") {
            std::ranges::transform(capabilitiesOf(in[item].kind()), std::back_inserter(capabilities),
                                   &Capability::name);
        } else {
            capabilities << parseCapability(in[item].kind(), in.inputs.given(capability).value_or("Read"));
        }
        Report report =
            itemAccess(in.database, in[item].id(), capabilities, in[groups] ? Subjects::Groups : Subjects::Users);
        // Those allowed, then those who may be, then the rest.
        std::ranges::stable_sort(report.table.rows, {},
                                 [at = report.table.columns.indexOf("allowed")](const QVariantList& row) {
                                     return std::pair(!row[at].toBool(), !row[at].isNull());
                                 });
        return report;
    };
    return about;
}

Question whatSomeoneCanReach(Kind kind, const QString& help, const QString& title) {
    Question about = accessQuestion(kindName(kind), help, title);
    const auto who = about.item({.name = "ID",
                                 .help = Tr::tr("A LUID or name"),
                                 .label = stream(kind).singular,
                                 .fieldName = kind == Kind::User ? "person0" : "group0",
                                 .kinds = {kind}});
    const auto capability = takeCapability(about);
    const auto allowed = about.flag({.name = "--allowed",
                                     .help = Tr::tr("Leave out the items that are denied"),
                                     .label = Tr::tr("Hide denied items"),
                                     .fieldName = "allowed",
                                     .initial = "true"});
    about.answer = [=](const Inquiry& in) {
        return reachReport(in.database, in[who].id(), capability(in), !in[allowed]);
    };
    return about;
}

Question whoCanReachAProject() {
    Question about = accessQuestion("project", Tr::tr("Who can reach anything in or below a project"),
                                    Tr::tr("Who can reach a project"));
    const auto project = about.item(
        {.name = "ID", .help = Tr::tr("A LUID, name or path"), .label = Tr::tr("Project"), .kinds = {Kind::Project}});
    const auto capability = takeCapability(about);
    about.answer = [=](const Inquiry& in) { return projectAccess(in.database, in[project].id(), capability(in)); };
    return about;
}

Question whoGainedOrLost() {
    Question about =
        accessQuestion("changes", Tr::tr("Who has gained or lost access to what, and why"), Tr::tr("Access changes"));
    const auto since = about.time({.name = "--since",
                                   .help = Tr::tr("ISO 8601, or an age such as 12h or 7d"),
                                   .label = Tr::tr("Since"),
                                   .required = true,
                                   .initial = "7d"});
    const auto project = about.item({.name = "--in",
                                     .help = Tr::tr("Only in and below this project"),
                                     .label = Tr::tr("The whole site, or a project"),
                                     .valueName = "PROJECT",
                                     .kinds = {Kind::Project}});
    const auto capability = takeCapability(about);
    about.answer = [=](const Inquiry& in) {
        return accessChangesReport(in.database, timeFrom(in[since], since), in[project].id(), capability(in));
    };
    return about;
}

Question whereTwoUsersDiffer() {
    Question about = accessQuestion("compare", Tr::tr("The items to which two users have different access"),
                                    Tr::tr("Compare two users' access"));
    const auto first = about.item({.name = "FIRST",
                                   .help = Tr::tr("A user"),
                                   .label = Tr::tr("First user"),
                                   .fieldName = "compare0",
                                   .kinds = {Kind::User}});
    const auto second = about.item({.name = "SECOND",
                                    .help = Tr::tr("The user to compare with"),
                                    .label = Tr::tr("Second user"),
                                    .fieldName = "compare1",
                                    .kinds = {Kind::User}});
    const auto capability = takeCapability(about);
    about.answer = [=](const Inquiry& in) {
        return comparisonReport(in.database, in[first].id(), in[second].id(), capability(in));
    };
    return about;
}

Question whoCanSeeData() {
    Question about = accessQuestion("data", Tr::tr("Who can see, and who can download, data from a table or column"),
                                    Tr::tr("Who can see or download a table's data"));
    const auto subject = about.lineageSubject(Tr::tr("A LUID, name or path"));
    about.parameters.last().fieldName = "data0";
    about.answer = [=](const Inquiry& in) {
        const QList<qint64> roots = rootsOf(in.database, in[subject]);
        if (roots.isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("Lineage has no %1 %2. Search for it to check the name, or sync.")
                                             .arg(in[subject][field::kind], inQuotes(in[subject].name())));
        }
        return dataAccessReport(in.database, roots);
    };
    return about;
}

Question whichRulesCount() {
    Question about = accessQuestion("rules", Tr::tr("The permissions that apply to an item"));
    const auto item = about.subject(securedKinds());
    about.answer = [=](const Inquiry& in) { return rulesReport(in.database, in[item].id()); };
    return about;
}

} // namespace

void askAboutAccess(QList<Question>& all) {
    all << whoMayUseAnItem()
        << whatSomeoneCanReach(Kind::User, Tr::tr("Everything that a user can reach"), Tr::tr("What a user can reach"))
        << whatSomeoneCanReach(Kind::Group, Tr::tr("Everything that a group's members can reach through that group"),
                               Tr::tr("What a group can reach"))
        << whoCanReachAProject() << whoGainedOrLost() << whereTwoUsersDiffer() << whoCanSeeData() << whichRulesCount();
}

} // namespace tw
