// Closing a review takes away the capabilities that were revoked, and leaves denials and whatever was granted since.

#include "services/access/capabilities.h"
#include "services/access/rulelists.h"
#include "services/access/verdict.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/operations/common/operation.h"
#include "services/operations/rulelists/listedits.h"
#include "services/reviews/evidence.h"

#include <QDir>

namespace tw {
namespace {

/// An item and a scope.
using ListKey = std::pair<QString, QString>;

struct Revocations {
    qint64 review = 0;
    QList<ListEdit> edits;
    /// Of the lists that a lock or tabs have replaced since, which leaves nothing to take away. Empty if there are
    /// none.
    QString remarks;
};

QList<ReviewLine> revokedLines(Database& database, const AccessReview& review) {
    QList<ReviewLine> lines = linesOf(database, review);
    const int undecided =
        int(std::ranges::count_if(lines, [](const ReviewLine& line) { return line.decision.word.isEmpty(); }));
    if (undecided > 0) {
        throw Error(Fault::BadInput,
                    Tr::tr("%Ln line(s) is(are) not decided yet. A review closes when all are.", nullptr, undecided));
    }
    for (const Stream* each : streams(securedKinds() + Kinds{Kind::User, Kind::Permission})) {
        if (statusOf(database, *each).state == StreamState::Never) {
            throw Error(Fault::BadInput, Tr::tr("The evidence needs a cache of the whole site. Sync first."));
        }
    }
    lines.removeIf([](const ReviewLine& line) { return line.decision.word != revokeWord; });
    return lines;
}

/// The items that may have been deleted, moved, locked or unlocked since the sync, in a way that bears on a revocation.
QList<ItemRef> itemsBehindRevocations(Database& database, const QString& name) {
    const AccessReview review = openReviewNamed(database, name);
    const AccessModel model = loadItems(database);
    QMap<QString, ItemRef> items;
    for (const ReviewLine& line : revokedLines(database, review)) {
        for (const AccessModel::Item* at = model.find(line.item.id); at != nullptr && !items.contains(at->id);
             at = model.find(at->parent)) {
            items[at->id] = {at->kind, at->id};
        }
    }
    return items.values();
}

/// By the list that governed them when the review began, the lists that have been copies of it since a lock was lifted
/// or tabs were hidden.
QMultiMap<ListKey, ListKey> heirsOfLists(Database& database, const AccessModel& model, const AccessReview& review) {
    const std::optional<PastAccess> past = accessAtStart(database, review);
    QMultiMap<ListKey, ListKey> heirs;
    if (!past) {
        return heirs;
    }
    for (const AccessModel::Item* item : model.within(review.projectId)) {
        const AccessModel::Item* then = past->model.find(item->id);
        if (then == nullptr || past->model.holdsOwnRules(*then) || !model.holdsOwnRules(*item)) {
            continue;
        }
        const AccessModel::Source source = past->model.sourceOf(*then);
        for (const QString& scope : scopesOf(item->kind)) {
            heirs.insert({source.holder, scope == ownScope ? source.scope : scope}, {item->id, scope});
        }
    }
    return heirs;
}

ListEdit editThatRevokes(const ItemRef& item, const QString& scope, const QList<RuleKey>& revoked) {
    return {item, scope, [revoked](Rules rules) {
                rules.removeIf([&revoked](const Rules::iterator& rule) {
                    return rule.value() == "Allow" && revoked.contains(rule.key());
                });
                return rules;
            }};
}

Revocations revocationsOf(Database& database, const QString& name) {
    const AccessReview review = openReviewNamed(database, name);
    const QList<ReviewLine> lines = revokedLines(database, review);
    const AccessModel model = loadItems(database);
    const QMultiMap<ListKey, ListKey> heirs = heirsOfLists(database, model, review);
    QMap<ListKey, QList<RuleKey>> byList;
    QStringList replaced;
    for (const ReviewLine& line : lines) {
        QList<ListKey> lists = heirs.values({line.item.id, line.scope});
        const AccessModel::Item* item = model.find(line.item.id);
        if (item == nullptr) {
            // An incomplete cache would make everything look deleted.
            if (statusOf(database, *line.item.stream).isIncomplete()) {
                throw Error(Fault::BadInput, Tr::tr("The cache lacks %1. Sync first.").arg(inQuotes(line.path)));
            }
        } else if (const AccessModel::Source source = model.sourceOf(*item);
                   source.personal || (source.holder != item->id && !source.holder.isEmpty())) {
            replaced << Tr::tr("Nothing was revoked on %1, which now has the rules of %2. Those may allow the same.")
                            .arg(inQuotes(line.path),
                                 source.personal ? Tr::tr("a personal space") : sourcePhrase(model, *item));
        } else {
            lists.append({item->id, line.scope});
        }
        for (const ListKey& list : std::as_const(lists)) {
            for (const QString& capability : line.capabilities) {
                byList[list].append({list.second, kindName(line.grantee.kind()), line.grantee.id, capability});
            }
        }
    }
    replaced.removeDuplicates();
    Revocations revocations{.review = review.number, .remarks = joinSentences(replaced)};
    for (const auto& [list, revoked] : byList.asKeyValueRange()) {
        revocations.edits << editThatRevokes({model.find(list.first)->kind, list.first}, list.second, revoked);
    }
    return revocations;
}

Task<> refreshItem(Site* site, ItemRef item, std::stop_token stop) {
    co_await site->refresh(item, stop);
}

void writeAndClose(Store& store, const QString& name, const QString& folder) {
    Database& database = store.database();
    const AccessModel model = loadAccessModel(database);
    const Revocations revocations = revocationsOf(database, name);
    for (const ListEdit& edit : revocations.edits) {
        const std::shared_ptr<const Rules> held = model.rules.value(edit.item.id);
        if (!held || edit.wanted(*held) != *held) {
            throw Error(Fault::Conflict,
                        Tr::tr("%1 may still allow what was revoked, so the review stays open. Close it again.")
                            .arg(inQuotes(model.pathOf(edit.item.id))));
        }
    }
    const AccessReview review = openReviewNamed(database, name);
    writeEvidence(database, review, revocations.remarks, folder);
    database.run("UPDATE reviews SET closed_at = ?, evidence = ? WHERE n = ?",
                 {isoNow(), QDir::toNativeSeparators(QDir(folder).absolutePath()), review.number});
    store.touch("reviews");
}

Task<Plan> planRevocations(Site* site, QString review, QString folder, std::stop_token stop) {
    const QList<ItemRef> items = co_await site->ask(itemsBehindRevocations, review);
    requireRoomForEvidence(folder);
    auto refreshing = forEachIndex(items.size(), site->connection().parallel,
                                   [&](qsizetype index) { return refreshItem(site, items[index], stop); });
    co_await refreshing;
    const Revocations revocations = co_await site->ask(revocationsOf, review);
    Plan plan =
        co_await planListEdits(site, Tr::tr("Close the review %1").arg(inQuotes(review)), revocations.edits, stop);
    if (!revocations.remarks.isEmpty()) {
        plan.notes << revocations.remarks;
    }
    plan.recordFirst = [number = revocations.review, id = plan.id](Store& store) {
        store.database().run("INSERT INTO review_plans VALUES (?, ?)", {number, id});
    };
    plan.recordLast = [review, folder](Store& store) {
        writeAndClose(store, review, folder);
        return Tr::tr("The review is closed, and its evidence is in %1.").arg(QDir::toNativeSeparators(folder));
    };
    if (plan.fallsShort) {
        plan.notes << Tr::tr("The review stays open. Close it again when that is mended.");
    }
    co_return plan;
}

} // namespace

void declareReviewClosing(Catalog& catalog) {
    Operation operation{.command = "review close",
                        .help = Tr::tr("Take away what was revoked, and write the evidence")};
    operation.note = Tr::tr("What is to be revoked is previewed first. A closed review cannot be changed.");
    const auto name = operation.text({.name = "NAME", .help = Tr::tr("Of the review")});
    const auto folder = operation.file({.name = "--output",
                                        .help = Tr::tr("The folder for the evidence"),
                                        .label = Tr::tr("Evidence"),
                                        .fieldName = "folder",
                                        .valueName = "DIR",
                                        .required = true,
                                        .shortName = "-o"});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planRevocations(site, in[name], in[folder], stop);
    };
    catalog.operations << operation;
}

} // namespace tw
