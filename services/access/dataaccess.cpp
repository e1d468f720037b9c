#include "services/access/evaluator.h"
#include "services/access/reportparts.h"
#include "services/lineage/impact.h"

#include <map>

// Who can see, and who can download, the data below some nodes of lineage.
namespace tw {
namespace {

using namespace accessreport;

/// The capabilities that show the data of a source in something downstream of it.
QStringList waysToSee(Kind kind, const QString& certainty) {
    if (kind == Kind::Datasource) {
        return {"Connect", "ExportXml"};
    }
    if (kind == Kind::Workbook && certainty == "connected") {
        return {"WebAuthoring", "ExportXml"};
    }
    return kind == Kind::Flow || certainty == "connected" ? QStringList() : QStringList{"Read"};
}

/// Each is the one or two capabilities that together let a person save the full data, or the file that holds it.
QList<QStringList> waysToDownload(Kind kind, const QString& certainty) {
    if (kind == Kind::Flow || (kind == Kind::View && certainty == "connected")) {
        return {};
    }
    const QStringList fullData{"Read", "ViewUnderlyingData"};
    if (kind == Kind::View) {
        return {fullData};
    }
    return kind == Kind::Datasource || certainty == "connected" ? QList<QStringList>{{"ExportXml"}}
                                                                : QList<QStringList>{{"ExportXml"}, fullData};
}

} // namespace

Report dataAccessReport(Database& database, const QList<qint64>& roots) {
    const Report impact = impactReport(database, roots, Direction::Down);
    // Each item with its certainty. The impact leaves out the data source that is, or holds, the root.
    QList<std::pair<QString, QString>> reached;
    for (qsizetype row = 0; row < impact.table.rows.size(); ++row) {
        reached.emplace_back(impact.table.cell(row, field::id).toString(),
                             impact.table.cell(row, "certainty").toString());
    }
    for (const QString& id :
         database.texts("SELECT DISTINCT d.luid FROM json_each(?) j JOIN lineage_rows r ON r.n = j.value JOIN "
                        "lineage_rows d ON d.n IN (r.n, r.parent) WHERE d.kind = 'datasource'",
                        {numberList(roots)})) {
        if (std::ranges::count(reached, id, &std::pair<QString, QString>::first) == 0) {
            reached.emplace_back(id, "used");
        }
    }
    QStringList ids;
    std::ranges::transform(reached, std::back_inserter(ids), &std::pair<QString, QString>::first);
    const AccessModel model = loadAccessModel(database, ids);
    struct Exposure {
        qint64 count = 0;
        const AccessModel::Item* item = nullptr;
        QString capability;
        bool onlyPossible = true;
    };
    QList<Exposure> exposures(model.users.size());
    UserSet unknown(model.users.size(), impact.incomplete);
    std::map<QString, Evaluator> evaluators;
    const auto audienceOf = [&](const AccessModel::Item& item, const QString& capability) {
        return evaluators.try_emplace(capability, model, capability).first->second.audienceOf(item);
    };
    Audience downloaders{UserSet(model.users.size()), unknown};
    for (const auto& [id, certainty] : std::as_const(reached)) {
        const AccessModel::Item* item = model.find(id);
        for (const QStringList& way : item != nullptr ? waysToDownload(item->kind, certainty) : QList<QStringList>()) {
            const Audience first = audienceOf(*item, way.first());
            const Audience last = audienceOf(*item, way.last());
            downloaders.allowed |= first.allowed & last.allowed;
            downloaders.unknown |= (first.allowed | first.unknown) & (last.allowed | last.unknown);
        }
        UserSet counted(model.users.size());
        for (const QString& capability : item != nullptr ? waysToSee(item->kind, certainty) : QStringList()) {
            const Audience audience = audienceOf(*item, capability);
            unknown |= audience.unknown;
            for (qsizetype user = 0; user < exposures.size(); ++user) {
                if (Exposure& exposure = exposures[user]; audience.allowed.contains(user) && !counted.contains(user)) {
                    ++exposure.count;
                    if (exposure.item == nullptr || (exposure.onlyPossible && certainty != "possible")) {
                        exposure = {exposure.count, item, capability, certainty == "possible"};
                    }
                }
            }
            counted |= audience.allowed;
        }
    }
    Review review(database,
                  Columns()
                      .itemOf(field::userId, Kind::User)
                      .flag("allowed", Tr::tr("Allowed"))
                      .text("reason", Tr::tr("Reason"))
                      .tonedBy("allowed")
                      .text("user_name", Tr::tr("User"))
                      .text("login", Tr::tr("User name"))
                      .siteRole()
                      .number("item_count", Tr::tr("Items"))
                      .hidden("through_id")
                      .text("through", Tr::tr("Through"))
                      .flag("only_possible", Tr::tr("Possible only"))
                      .flag("can_download", Tr::tr("Can download")),
                  {"user_name", "site_role", "can_download", "item_count", "through", "reason"});
    std::map<QString, Explainer> explainers;
    Locations locations(model);
    for (qsizetype index = 0; index < exposures.size(); ++index) {
        const auto& [count, item, capability, onlyPossible] = exposures[index];
        const AccessModel::User& user = model.users[index];
        const bool downloads = downloaders.allowed.contains(index);
        const QVariant canDownload =
            downloads || !downloaders.unknown.contains(index) ? QVariant(downloads) : QVariant();
        if (item != nullptr) {
            review.count(Answer::Allowed);
            const QString reason =
                explainers.try_emplace(capability, model, capability).first->second.verdictOn(index, *item).reason;
            review.add({user.id, true,
                        joinSentences({reason, onlyPossible ? Tr::tr("This access is only possible, not certain: the "
                                                                     "only link to the data is a name in custom SQL.")
                                                            : QString()}),
                        user.name, user.login, user.role, count, item->id,
                        locations.of(*item).toString() + '/' + item->name, onlyPossible, canDownload});
        } else if (unknown.contains(index)) {
            review.count(Answer::Unknown);
            review.add({user.id,
                        {},
                        Tr::tr("Unknown: some permissions or lineage have not been read."),
                        user.name,
                        user.login,
                        user.role,
                        {},
                        {},
                        {},
                        {},
                        canDownload});
        }
    }
    return review.finish(
        Tr::tr("%1 can see this data in Tableau. Row-level security and database accounts are not taken into account.")
            .arg(people(review.allowed())),
        {impact.caveat});
}

} // namespace tw
