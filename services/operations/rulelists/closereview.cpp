#include "services/operations/rulelists/closereview.h"

#include "services/access/rulelists.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/operations/rulelists/listedits.h"
#include "services/reviews/evidence.h"

#include <QDir>

namespace tw {
namespace {

struct Revocations {
    qint64 review = 0;
    QList<ListEdit> edits;
    /// The paths of those whose lists a lock or tabs have replaced since, which leaves nothing to take away.
    QStringList replaced;
};

Revocations revocationsOf(Database& database, const QString& name) {
    const AccessReview review = openReviewNamed(database, name);
    const QList<ReviewLine> lines = linesOf(database, review);
    const int undecided =
        int(std::ranges::count_if(lines, [](const ReviewLine& line) { return line.decision.word.isEmpty(); }));
    if (undecided > 0) {
        throw Error(Fault::BadInput,
                    Tr::tr("%Ln line(s) is(are) not decided yet. A review closes when all are.", nullptr, undecided));
    }
    const AccessModel model = loadItems(database);
    Revocations revocations{review.number};
    QMap<std::pair<QString, QString>, QList<RuleKey>> byList;
    for (const ReviewLine& line : lines) {
        const AccessModel::Item* item = model.find(line.item.id);
        if (line.decision.word != revokeWord) {
            continue;
        }
        if (item == nullptr) {
            // An incomplete cache would make everything look deleted.
            if (statusOf(database, *line.item.stream).isIncomplete()) {
                throw Error(Fault::BadInput, Tr::tr("The cache lacks %1. Sync first.").arg(inQuotes(line.path)));
            }
        } else if (const AccessModel::Source source = model.sourceOf(*item);
                   source.personal || (source.holder != item->id && !source.holder.isEmpty())) {
            revocations.replaced << line.path;
        } else {
            for (const QString& capability : line.capabilities) {
                byList[{item->id, line.scope}].append(
                    {line.scope, kindName(line.grantee.kind()), line.grantee.id, capability});
            }
        }
    }
    for (const auto& [list, revoked] : byList.asKeyValueRange()) {
        const auto without = [keys = revoked](Rules rules) {
            rules.removeIf(
                [&keys](const Rules::iterator& rule) { return rule.value() == "Allow" && keys.contains(rule.key()); });
            return rules;
        };
        revocations.edits.append({{model.find(list.first)->kind, list.first}, list.second, without});
    }
    revocations.replaced.removeDuplicates();
    return revocations;
}

Task<> refreshItem(Site* site, ItemRef item, std::stop_token stop) {
    co_await site->refresh(item, stop);
}

void writeAndClose(Store& store, const QString& name, const QString& folder) {
    Database& database = store.database();
    const AccessModel model = loadAccessModel(database);
    for (const ListEdit& edit : revocationsOf(database, name).edits) {
        const std::shared_ptr<const Rules> held = model.rules.value(edit.item.id);
        if (!held || edit.wanted(*held) != *held) {
            throw Error(Fault::Conflict,
                        Tr::tr("%1 may still allow what was revoked, so the review stays open. Close it again.")
                            .arg(inQuotes(model.pathOf(edit.item.id))));
        }
    }
    const AccessReview review = openReviewNamed(database, name);
    writeEvidence(database, review, folder);
    database.run("UPDATE reviews SET closed_at = ?, evidence = ? WHERE n = ?",
                 {isoNow(), QDir::toNativeSeparators(QDir(folder).absolutePath()), review.number});
    store.touch("reviews");
}

} // namespace

Task<Plan> planRevocations(Site* site, QString review, QString folder, std::stop_token stop) {
    Revocations revocations = co_await site->ask(revocationsOf, review);
    requireRoomForEvidence(folder);
    // An item may have been deleted, or have come under a lock, since the sync.
    auto refreshing = forEachIndex(revocations.edits.size(), site->connection().parallel, [&](qsizetype index) {
        return refreshItem(site, revocations.edits[index].item, stop);
    });
    co_await refreshing;
    revocations = co_await site->ask(revocationsOf, review);
    Plan plan =
        co_await planListEdits(site, Tr::tr("Close the review %1").arg(inQuotes(review)), revocations.edits, stop);
    if (!revocations.replaced.isEmpty()) {
        plan.notes << Tr::tr("A lock or tabs have replaced these lists since, so there is nothing to revoke: %1.")
                          .arg(someOf(revocations.replaced, 5));
    }
    plan.commands = {CommandLine{"review close", {review}}.addOption("--output", folder)};
    const auto noted = site->cache().write([number = revocations.review, id = plan.id](Store& store) {
        store.database().run("INSERT INTO review_plans VALUES (?, ?)", {number, id});
    });
    co_await noted;
    co_return plan;
}

Task<> closeReview(Site* site, QString review, QString folder) {
    const auto closed = site->cache().write([review, folder](Store& store) { writeAndClose(store, review, folder); });
    co_await closed;
}

} // namespace tw
