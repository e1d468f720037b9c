// Labelling and tagging all that a class of sensitive data reaches.

#include "services/audit/policy.h"
#include "services/operations/common/operation.h"
#include "services/operations/labels/labels.h"
#include "services/operations/tags/tags.h"
#include "services/stewardship/sensitive.h"

namespace tw {
namespace {

struct MarkWish {
    SensitiveClasses classes;
    QString onlyClass;
    QString label;
    QString tag;
};

struct MarkTargets {
    QList<Record> labelled;
    QList<Record> tagged;
    QStringList notes;
    bool isIncomplete = false;
};

void addColumnsToMark(Database& database, const SensitiveData& data, MarkTargets& targets) {
    QSet<qint64> seen;
    QSet<qint64> ownLabel;
    for (const SensitiveColumn& each : data.columns) {
        ownLabel += each.isLabelled ? QSet{each.column.node} : QSet<qint64>();
    }
    int withoutLuid = 0;
    for (const SensitiveColumn& each : data.columns) {
        if (seen.contains(each.column.node) || ownLabel.contains(each.column.node)) {
            continue;
        }
        seen << each.column.node;
        if (each.column.luid.isEmpty()) {
            ++withoutLuid;
        } else {
            targets.labelled << findRecord(database, {Kind::DatabaseColumn, each.column.luid});
        }
    }
    if (withoutLuid > 0) {
        targets.notes << Tr::tr("Left out: %Ln column(s) that cannot have a label, such as those of custom SQL.",
                                nullptr, withoutLuid);
    }
    if (!ownLabel.isEmpty()) {
        targets.notes << Tr::tr("Left as they are: %Ln column(s) with a sensitivity label of their own.", nullptr,
                                int(ownLabel.size()));
    }
}

MarkTargets targetsToMark(Database& database, const MarkWish& wish) {
    const SensitiveData data = traceSensitiveData(database, wish.classes, wish.onlyClass);
    MarkTargets targets{.isIncomplete = data.incomplete};
    if (!data.idlePatterns.isEmpty()) {
        targets.notes << data.idlePatterns;
    }
    if (data.incomplete) {
        targets.notes << joinSentences({data.caveat, Tr::tr("As a result, this plan may leave something out.")});
    }
    if (!wish.label.isEmpty()) {
        addColumnsToMark(database, data, targets);
    }
    QSet<QString> sure;
    QSet<QString> possible;
    for (const ExposedItem& each : data.exposed) {
        if (each.certainty == Certainty::Possible) {
            possible << each.item.id;
        } else if (const Record item = sure.contains(each.item.id) ? Record() : findRecord(database, each.item);
                   !item.isNull()) {
            sure << item.id();
            targets.tagged << item;
            if (item.kind() == Kind::Datasource) {
                targets.labelled << item;
            }
        }
    }
    if (const int count = int((possible - sure).size()); count > 0) {
        targets.notes << Tr::tr(
            "Left out: %Ln item(s) where it is only possible that the data reaches them, through a name in custom SQL.",
            nullptr, count);
    }
    return targets;
}

Task<Plan> planMarking(Site* site, MarkWish wish, std::stop_token stop) {
    const MarkTargets targets = co_await site->ask(targetsToMark, wish);
    Plan plan =
        makePlan(wish.onlyClass.isEmpty() ? Tr::tr("Mark sensitive data")
                                          : Tr::tr("Mark the data of the class %1").arg(inQuotes(wish.onlyClass)),
                 wish.tag.isEmpty() ? QList<Step>() : planAddTags(targets.tagged, {wish.tag}).steps);
    plan.notes = targets.notes;
    plan.fallsShort = targets.isIncomplete;
    if (wish.label.isEmpty()) {
        co_return plan;
    }
    const auto [labelling, error] =
        co_await attempt(planSetLabel(site, targets.labelled, wish.label, std::nullopt, stop));
    if (error && (wish.tag.isEmpty() || (error->fault() != Fault::Refused && !error->isFeatureOff()))) {
        throw Error(*error);
    }
    if (error) {
        plan.notes << joinSentences(
            {Tr::tr("This plan adds only the tags, since Tableau refuses labels here."), error->message()});
        plan.fallsShort = true;
    }
    appendSteps(plan.steps, labelling.steps);
    co_return plan;
}

} // namespace

void declareMarking(Catalog& catalog) {
    Operation operation{.command = "sensitive mark",
                        .help = Tr::tr("Label and tag the columns and content that hold sensitive data")};
    operation.entries = {{.id = "markSensitive",
                          .text = Tr::tr("Mark sensitive data…"),
                          .title = Tr::tr("Mark sensitive data"),
                          .menu = Menu::Data,
                          .icon = "tag"}};
    operation.note =
        Tr::tr("The label goes on the columns and data sources, and needs Data Management. The tag goes on the "
               "data sources, flows and workbooks. Leave a field empty to do without it.");
    operation.text({.name = input::sensitiveClass, .help = Tr::tr("Only this class of data"), .valueName = "CLASS"});
    const auto label =
        operation.text({.name = "--label",
                        .help = Tr::tr("The label for the columns and data sources, such as sensitive_data"),
                        .label = Tr::tr("Label"),
                        .fieldName = "label",
                        .valueName = "VALUE",
                        .initial = "Sensitive data"});
    const auto tag = operation.text({.name = "--tag",
                                     .help = Tr::tr("The tag for the data sources, flows and workbooks"),
                                     .label = Tr::tr("Tag"),
                                     .fieldName = "tag",
                                     .valueName = "TAG",
                                     .initial = "sensitive"});
    const auto policy = policyParameter(operation);
    operation.choosesFrom = [](const Inputs&) {
        return Freshness{.whole = contentKinds + Kinds{Kind::LineageNode, Kind::Label}, .withCatalog = true};
    };
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        if (in[label].trimmed().isEmpty() && in[tag].trimmed().isEmpty()) {
            throw Error(Fault::BadInput,
                        Tr::tr("Give a label, a tag, or both. On the command line, use --label or --tag."));
        }
        return planMarking(
            site, {readPolicy(in[policy]).sensitive, in[input::sensitiveClass], in[label].trimmed(), in[tag].trimmed()},
            stop);
    };
    catalog.operations << operation;
}

} // namespace tw
