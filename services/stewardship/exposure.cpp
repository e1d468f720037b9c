#include "services/stewardship/exposure.h"

#include "services/access/reports.h"
#include "services/access/verdict.h"
#include "services/core/text.h"
#include "services/domain/counting.h"

namespace tw {
namespace {

QString byNamesOnly() {
    return Tr::tr("Tabwarden goes by the names and labels of columns and by lineage. It reads no data.");
}

/// Who may view an item and who may download from it. A workbook is also seen through its views, which can have
/// permissions of their own.
class Onlookers {
public:
    struct Sets {
        Audience viewers;
        Audience downloaders;
    };

    explicit Onlookers(const AccessModel& model)
        : m_model(model), m_view(model, "Read"), m_fullData(model, "ViewUnderlyingData"), m_file(model, "ExportXml") {}

    /// The item, and those of its views that do not simply follow it.
    QList<const AccessModel::Item*> waysInto(const QString& id) const {
        QList<const AccessModel::Item*> ways = m_model.within(id);
        ways.removeIf([&](const AccessModel::Item* each) { return each->id != id && !m_model.holdsOwnRules(*each); });
        return ways;
    }

    Sets of(const QString& id) {
        Sets sets;
        for (const AccessModel::Item* way : waysInto(id)) {
            const Audience view = m_view.audienceOf(*way);
            const Audience data = m_fullData.audienceOf(*way);
            const Audience file = m_file.audienceOf(*way);
            const UserSet saves = data.allowed | file.allowed;
            sets.viewers.allowed |= view.allowed;
            sets.viewers.unknown |= view.unknown;
            sets.downloaders.allowed |= view.allowed & saves;
            sets.downloaders.unknown |= (view.allowed | view.unknown) & (saves | data.unknown | file.unknown);
        }
        sets.viewers.unknown -= sets.viewers.allowed;
        sets.downloaders.unknown -= sets.downloaders.allowed;
        return sets;
    }

private:
    const AccessModel& m_model;
    Evaluator m_view;
    Evaluator m_fullData;
    Evaluator m_file;
};

/// Null if there may be more.
QVariant countOf(const Audience& audience) {
    return audience.unknown.count() > 0 ? QVariant() : QVariant(qint64(audience.allowed.count()));
}

/// Of an item that only lineage has, just the name is known.
struct ExposedFacts {
    QString name;
    QString path;
    QString ownerId;
    QString ownerName;
    QVariant viewers;
    QVariant downloaders;
};

/// By the id of each exposed item.
QHash<QString, ExposedFacts> factsOfExposed(Database& database, const SensitiveData& data) {
    QHash<QString, ExposedFacts> facts;
    for (const ExposedItem& each : data.exposed) {
        facts[each.item.id] = {each.name};
    }
    if (facts.isEmpty()) {
        return facts;
    }
    const bool knowsUsers = !statusOf(database, stream(Kind::User)).isIncomplete();
    forEachShareOfContent(database, [&](const AccessModel& model) {
        Onlookers onlookers(model);
        for (const AccessModel::Item& item : model.items) {
            if (facts.contains(item.id)) {
                const Onlookers::Sets sets = onlookers.of(item.id);
                facts[item.id] = {item.name,
                                  model.pathOf(item.id),
                                  item.owner,
                                  model.userIndex(item.owner) < 0 ? QString() : model.nameOf(item.owner),
                                  knowsUsers ? countOf(sets.viewers) : QVariant(),
                                  knowsUsers ? countOf(sets.downloaders) : QVariant()};
            }
        }
    });
    return facts;
}

QString exposureSummary(const SensitiveData& data) {
    if (data.exposed.isEmpty()) {
        return data.incomplete ? Tr::tr("Unknown: no sensitive data was found, but some information is missing.")
               : data.columns.isEmpty() ? Tr::tr("No column matches a class of sensitive data.")
                                        : Tr::tr("No content reads the sensitive columns.");
    }
    QHash<Kind, QSet<QString>> ids;
    for (const ExposedItem& each : data.exposed) {
        ids[each.item.kind()] << each.item.id;
    }
    QStringList counts;
    for (const Kind kind : contentKinds) {
        if (ids.contains(kind)) {
            counts << countOfKind(kindName(kind), ids[kind].size());
        }
    }
    return Tr::tr("Sensitive data reaches %1.").arg(counts.join(", "));
}

} // namespace

Report patternMatchesReport(const QList<KnownColumn>& columns, const QStringList& patterns) {
    Report report{{Columns()
                       .text("path", Tr::tr("Column"))
                       .flag("is_sensitive", Tr::tr("In the class"))
                       .text("pattern", Tr::tr("Pattern"))},
                  {"path", "is_sensitive", "pattern"}};
    const QList<ColumnPattern> parsed(patterns.begin(), patterns.end());
    QList<int> counts(patterns.size());
    for (const KnownColumn& column : columns) {
        QList<qsizetype> matching;
        for (qsizetype index = 0; index < parsed.size(); ++index) {
            if (parsed[index].matches(column.name)) {
                matching << index;
            }
        }
        const auto isException = [&parsed](qsizetype index) { return parsed[index].isException(); };
        if (std::ranges::all_of(matching, isException)) {
            continue;
        }
        std::ranges::for_each(matching, [&counts](qsizetype index) { ++counts[index]; });
        const auto exception = std::ranges::find_if(matching, isException);
        const bool isIn = exception == matching.end();
        report.table.rows.append({column.name.dotted(), isIn, patterns[isIn ? matching.first() : *exception]});
    }
    QStringList sentences;
    for (qsizetype index = 0; index < patterns.size(); ++index) {
        sentences << (parsed[index].isException() ? Tr::tr("%1 excepts %Ln column(s).", nullptr, counts[index])
                                                  : Tr::tr("%1 matches %Ln column(s).", nullptr, counts[index]))
                         .arg(inQuotes(patterns[index]));
    }
    report.summary = someOf(sentences, 8).replace("., ", ". ");
    return report;
}

Report sensitiveColumnsReport(const SensitiveData& data) {
    Report report{.table = {Columns()
                                .item()
                                .name()
                                .text("path", Tr::tr("Path"))
                                .text("class", Tr::tr("Class"))
                                .identifies()
                                .text("why", Tr::tr("Found by"))
                                .as(Look::Word)
                                .number("workbooks", Tr::tr("Workbooks"))},
                  .brief = {"path", "class", "why", "workbooks"},
                  .caveat = data.caveat,
                  .incomplete = data.incomplete};
    QSet<qint64> nodes;
    for (const auto& [column, className, isLabelled, workbooks] : data.columns) {
        nodes << column.node;
        report.table.rows.append({"column", column.luid.isEmpty() ? column.id : column.luid, orNull(column.name.column),
                                  column.name.dotted(), className, isLabelled ? "label" : "pattern", workbooks});
    }
    report.summary = joinSentences(
        {nodes.isEmpty() ? exposureSummary(data) : Tr::tr("%Ln sensitive column(s).", nullptr, int(nodes.size())),
         data.idlePatterns, byNamesOnly()});
    return report;
}

Report exposureReport(Database& database, const SensitiveData& data) {
    Report report{{Columns()
                       .item()
                       .name()
                       .text("path", Tr::tr("Path"))
                       .text("class", Tr::tr("Class"))
                       .identifies()
                       .texts("columns", Tr::tr("Sensitive columns"))
                       .text("certainty", Tr::tr("Certainty"))
                       .as(Look::Word)
                       .number("viewers", Tr::tr("Can view"))
                       .number("downloaders", Tr::tr("Can download"))
                       .hidden("owner_id")
                       .text("owner_name", Tr::tr("Owner"))
                       .text("through", Tr::tr("Through"))},
                  {"name", "kind", "class", "viewers", "downloaders", "certainty", "columns", "path"}};
    const QHash<QString, ExposedFacts> facts = factsOfExposed(database, data);
    for (const ExposedItem& each : data.exposed) {
        const ExposedFacts item = facts.value(each.item.id);
        report.table.rows.append({kindName(each.item.kind()), each.item.id, item.name, orNull(item.path),
                                  each.className, each.columns, certaintyName(each.certainty), item.viewers,
                                  item.downloaders, orNull(item.ownerId), orNull(item.ownerName), each.through});
    }
    std::ranges::stable_sort(report.table.rows, {},
                             [at = report.table.columns.indexOf("viewers")](const QVariantList& row) {
                                 return std::pair(!row[at].isNull(), -row[at].toLongLong());
                             });
    const int unknown = int(std::ranges::count_if(
        facts, [](const ExposedFacts& each) { return each.viewers.isNull() || each.downloaders.isNull(); }));
    report.summary = joinSentences({exposureSummary(data), data.idlePatterns, byNamesOnly()});
    report.caveat = joinSentences(
        {data.caveat,
         unknown > 0 ? Tr::tr("For %Ln item(s), it is not known how many people have access.", nullptr, unknown)
                     : QString(),
         data.exposed.isEmpty() ? QString() : accessCoverage(database).caveat});
    report.incomplete = data.incomplete || unknown > 0;
    return report;
}

Report exposedToReport(Database& database, const QString& itemId) {
    Report report{{Columns()
                       .itemOf(field::userId, Kind::User)
                       .text("user_name", Tr::tr("User"))
                       .siteRole()
                       .flag("allowed", Tr::tr("Can view"))
                       .flag("can_download", Tr::tr("Can download"))
                       .text("reason", Tr::tr("Reason"))
                       .tonedBy("allowed")},
                  {"user_name", "site_role", "can_download", "reason"}};
    const AccessModel model = loadAccessModel(database, QStringList{itemId});
    Onlookers onlookers(model);
    const auto [viewers, downloaders] = onlookers.of(itemId);
    const QList<const AccessModel::Item*> ways = onlookers.waysInto(itemId);
    Explainer explainer(model, "Read");
    for (qsizetype user = 0; user < model.users.size(); ++user) {
        if (!viewers.allowed.contains(user) && !viewers.unknown.contains(user)) {
            continue;
        }
        const Answer wanted = viewers.allowed.contains(user) ? Answer::Allowed : Answer::Unknown;
        for (const AccessModel::Item* way : ways) {
            if (const Verdict verdict = explainer.verdictOn(user, *way); verdict.answer == wanted) {
                report.table.rows.append(
                    {model.users[user].id, model.users[user].name, model.users[user].role, verdict.allowed(),
                     downloaders.unknown.contains(user) ? QVariant() : QVariant(downloaders.allowed.contains(user)),
                     way->id == itemId ? verdict.reason
                                       : Tr::tr("Through the view %1. %2").arg(inQuotes(way->name), verdict.reason)});
                break;
            }
        }
    }
    report.summary = Tr::tr("%Ln person(people) can view it. Row-level security is not taken into account.", nullptr,
                            int(viewers.allowed.count()));
    report.caveat = accessCoverage(database).caveat;
    return report;
}

} // namespace tw
