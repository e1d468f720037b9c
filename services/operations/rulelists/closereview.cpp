// Closing a review takes away the capabilities that were revoked, and leaves denials and whatever was granted since.

#include "services/access/capabilities.h"
#include "services/access/rulelists.h"
#include "services/access/verdict.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/engine/ownwrites.h"
#include "services/engine/planserver.h"
#include "services/engine/sharedreads.h"
#include "services/operations/common/operation.h"
#include "services/operations/rulelists/listedits.h"
#include "services/reviews/evidence.h"
#include "services/tableau/permissions.h"

#include <QDir>

namespace tw {
namespace {

/// An item and a scope.
using ListKey = std::pair<QString, QString>;

/// A line whose item is now governed by a project lock or by its workbook's tabs, so that the item has no rules of its
/// own to revoke.
struct ReplacedLine {
    ReviewLine line;
    /// What governs the item now.
    ItemRef holder;
    QString scope;
    QString phrase;
};

struct Revocations {
    qint64 review = 0;
    QMap<ListKey, QList<RuleKey>> byList;
    QList<ListEdit> edits;
    QList<ReplacedLine> replaced;
    /// Remarks for the evidence about the lists that have been replaced. Empty if there are none.
    QString remarks;
    /// Sentences about what an earlier attempt to close has revoked, and is now to be kept.
    QStringList regrets;
};

QList<RuleKey> keysOf(const ReviewLine& line, const QString& scope) {
    QList<RuleKey> keys;
    for (const QString& capability : line.capabilities) {
        keys.append({scope, kindName(line.grantee.kind()), line.grantee.id, capability});
    }
    return keys;
}

QList<ReviewLine> revokedLines(Database& database, QList<ReviewLine> lines) {
    const int undecided =
        int(std::ranges::count_if(lines, [](const ReviewLine& line) { return line.decision.word.isEmpty(); }));
    if (undecided > 0) {
        throw Error(
            Fault::BadInput,
            Tr::tr("%Ln line(s) is(are) not decided yet. A review can be closed only when every line is decided.",
                   nullptr, undecided));
    }
    for (const Stream* each : streams(securedKinds() + Kinds{Kind::User, Kind::Permission})) {
        if (statusOf(database, *each).state == StreamState::Never) {
            throw Error(Fault::BadInput,
                        Tr::tr("The review's evidence needs the whole site to be in the cache. Sync first."));
        }
    }
    lines.removeIf([](const ReviewLine& line) { return line.decision.word != revokeWord; });
    return lines;
}

void requireDecided(Database& database, const QString& name) {
    revokedLines(database, currentLinesOf(database, openReviewNamed(database, name)));
}

/// The scope of the governing list that takes the place of one of the item's.
QString scopeUnder(const AccessModel::Source& source, const AccessModel::Item& item, const QString& scope) {
    if (item.kind == Kind::VirtualConnection) {
        return virtualScope;
    }
    return scope == ownScope ? source.scope : scope;
}

struct Heirs {
    /// By the list that they are copies of.
    QMultiMap<ListKey, ListKey> lists;
    /// The items that were added during the review and have rules of their own, by path.
    QSet<QString> newcomers;
};

/// The lists that have become copies of a reviewed one since the review began: a lock was lifted, tabs were hidden, or
/// Tableau handed a new item the rules of its project.
Heirs heirsOfLists(Database& database, const AccessModel& model, const AccessReview& review,
                   const QList<ReviewLine>& lines) {
    const std::optional<PastAccess> past = accessAtStart(database, review);
    Heirs heirs;
    if (!past) {
        return heirs;
    }
    QSet<QString> newcomers = past->newcomers;
    // An item that Tabwarden deleted and restored has a new id, and lines of its own.
    for (const ReviewLine& line : lines) {
        newcomers.remove(line.item.id);
    }
    const AccessModel then = withVirtualConnections(database, past->model);
    const Successors successors(database);
    // Both those that were in the project, and may have been moved out, and those that have come into it.
    for (const AccessModel::Item* each :
         then.inProject(review.projectId) + model.inProject(successors.of(review.projectId))) {
        const AccessModel::Item* was = then.find(each->id);
        const AccessModel::Item* is = model.find(each->id);
        if (was == nullptr || is == nullptr || !model.holdsOwnRules(*is)) {
            continue;
        }
        if (newcomers.contains(is->id)) {
            heirs.newcomers << model.pathOf(is->id);
            for (qsizetype left = newcomers.size(); left > 0 && was != nullptr && newcomers.contains(was->id); --left) {
                was = then.find(was->parent);
            }
        } else if (then.holdsOwnRules(*was)) {
            continue;
        }
        if (was == nullptr) {
            continue;
        }
        AccessModel::Source source = then.sourceOf(*was);
        if (was->kind == Kind::Project && is->kind != Kind::Project) {
            source.scope = defaultScope(is->kind);
        }
        for (const QString& scope :
             scopesOf(is->kind) + (is->kind == Kind::Project ? QStringList{virtualScope} : QStringList())) {
            heirs.lists.insert({source.holder, scopeUnder(source, *is, scope)}, {is->id, scope});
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
    const QList<ReviewLine> all = currentLinesOf(database, review);
    const QList<ReviewLine> lines = revokedLines(database, all);
    const AccessModel model = withVirtualConnections(database, loadItems(database));
    const Heirs heirs = heirsOfLists(database, model, review, all);
    Revocations revocations{.review = review.number};
    QStringList remarks;
    if (QStringList added = heirs.newcomers.values(); !added.isEmpty()) {
        added.sort();
        remarks << Tr::tr("These items were added during the review, and nobody has reviewed their permissions: %1. "
                          "They lose only what was revoked in the project that they were added to.")
                       .arg(someOf(added, 10));
    }
    for (const ReviewLine& line : lines) {
        QList<ListKey> lists = heirs.lists.values({line.item.id, line.scope});
        if (const AccessModel::Item* item = model.find(line.item.id)) {
            const AccessModel::Source source = model.sourceOf(*item);
            if (source.personal || (source.holder != item->id && !source.holder.isEmpty())) {
                const QString phrase = source.personal ? Tr::tr("a personal space") : sourcePhrase(model, *item);
                remarks << Tr::tr("Nothing was revoked on %1, which now has the permissions of %2.")
                               .arg(inQuotes(line.path), phrase);
                if (!source.personal) {
                    revocations.replaced.append({line,
                                                 {model.find(source.holder)->kind, source.holder},
                                                 scopeUnder(source, *item, line.scope),
                                                 phrase});
                }
            } else {
                lists.append({item->id, line.scope});
            }
        }
        for (const ListKey& list : std::as_const(lists)) {
            revocations.byList[list] << keysOf(line, list.second);
        }
    }
    database.each(R"(
        SELECT j.plan_id, j.id, j.name, j.action, j.status FROM review_plans r JOIN journal_rows j USING (plan_id)
        WHERE r.review = ? AND NOT EXISTS (SELECT 1 FROM journal_rows back JOIN plans p ON p.id = back.plan_id
            WHERE p.undoes = j.plan_id AND back.id = j.id AND back.status IN ('done', 'skipped')))",
                  {review.number},
                  [&](const QString& planId, const QString& id, const QString& called, const QString& action,
                      const QString& status) {
                      const auto next = revocations.byList.lowerBound({id, {}});
                      const bool isStillRevoked = next != revocations.byList.end() && next.key().first == id;
                      const auto isOfItem = [&id](const ReviewLine& line) { return line.item.id == id; };
                      if (action == "member_remove") {
                          remarks << (status == "done" || status == "skipped"
                                          ? QString()
                                          : Tr::tr("An attempt to remove %1 from a group did not go through.")
                                                .arg(inQuotes(called)));
                      } else if (status == "done" && !isStillRevoked && model.find(id) != nullptr &&
                                 std::ranges::none_of(lines, isOfItem)) {
                          revocations.regrets
                              << Tr::tr(
                                     "An earlier attempt to close the review has revoked permissions on %1, which are "
                                     "now marked to be kept. Undo that step of the plan %2, or revoke them again.")
                                     .arg(inQuotes(called), planId);
                      }
                  });
    remarks.removeDuplicates();
    revocations.remarks = joinSentences(remarks);
    for (const auto& [list, revoked] : revocations.byList.asKeyValueRange()) {
        revocations.edits << editThatRevokes({model.find(list.first)->kind, list.first}, list.second, revoked);
    }
    return revocations;
}

/// A sentence for each revoked line that the list which has replaced it allows too. That list governs other items as
/// well, so closing the review does not change it.
Task<QStringList> findWhatRemains(Site* site, Revocations revocations, std::stop_token stop) {
    SharedReads reads(site, stop, std::chrono::hours(1));
    QStringList sentences;
    for (const ReplacedLine& each : std::as_const(revocations.replaced)) {
        Rules rules;
        if (each.scope == virtualScope) {
            rules = co_await readVirtualDefaults(&site->session(), each.holder, stop);
        } else {
            rules = co_await reads.rules(each.holder);
        }
        const QList<RuleKey> revokedToo = revocations.byList.value({each.holder.id, each.scope});
        if (std::ranges::any_of(keysOf(each.line, each.scope), [&](const RuleKey& key) {
                return rules.value(key) == "Allow" && !revokedToo.contains(key);
            })) {
            sentences << Tr::tr("%1 now has the permissions of %2, which still allow %3 what the review revoked. "
                                "Change those permissions, or change the line's decision to keep.")
                             .arg(inQuotes(each.line.path), each.phrase, inQuotes(each.line.granteeName));
        }
    }
    co_return sentences;
}

/// `plan` is as it was previewed: a step may have been unticked since.
void writeAndClose(Store& store, const Plan& plan, const QString& name, const Closing& closing) {
    Database& database = store.database();
    QStringList revoked =
        database.texts("SELECT id FROM journal_rows WHERE plan_id = ? AND status IN ('done', 'skipped')", {plan.id});
    for (const Step& step : plan.steps) {
        if (!revoked.removeOne(step.item.id)) {
            throw Error(Fault::Conflict,
                        Tr::tr("%1 may still allow what was revoked, so the review stays open. Close it again.")
                            .arg(inQuotes(step.name)));
        }
    }
    const AccessReview review = openReviewNamed(database, name);
    writeEvidence(database, review, closing);
    database.run("UPDATE reviews SET closed_at = ?, evidence = ?, signed_off_by = ?, closed_by = ? WHERE n = ?",
                 {isoNow(), QDir::toNativeSeparators(QDir(closing.folder).absolutePath()), orNull(closing.signedOffBy),
                  closing.account, review.number});
}

QVariant latestDecision(Database& database) {
    return database.value("SELECT max(n) FROM review_decisions");
}

Task<Plan> planRevocations(Site* site, QString review, Closing closing, std::stop_token stop) {
    co_await requireServerOfReview(site, review.trimmed(), stop);
    co_await site->ask(requireDecided, review);
    requireRoomForEvidence(closing.folder);
    const Freshness places{contentKinds + Kinds{Kind::Project, Kind::VirtualConnection}, {Kind::View}};
    const Freshened fresh = co_await freshen(site, places, stop);
    const QVariant decided = co_await site->ask(latestDecision);
    const Revocations revocations = co_await site->ask(revocationsOf, review);
    Plan plan =
        co_await planListEdits(site, Tr::tr("Close the review %1").arg(inQuotes(review)), revocations.edits, stop);
    noteFreshness(plan, fresh);
    QStringList remaining = co_await findWhatRemains(site, revocations, stop);
    remaining << revocations.regrets;
    plan.notes << (remaining.isEmpty() && !revocations.remarks.isEmpty() ? QStringList{revocations.remarks}
                                                                         : remaining);
    plan.fallsShort = plan.fallsShort || !remaining.isEmpty();
    if (plan.fallsShort) {
        plan.notes << Tr::tr("The review stays open. Close it again when these problems are fixed.");
    }
    closing.remarks = revocations.remarks;
    closing.account = co_await site->signedInName(stop);
    plan.recordLast = [plan, review, decided, closing](Store& store) {
        if (latestDecision(store.database()) != decided) {
            throw Error(Fault::Conflict,
                        Tr::tr("A decision was made after the preview, so the review stays open. Close it again."));
        }
        writeAndClose(store, plan, review, closing);
        return Tr::tr("The review is closed, and its evidence is in %1.").arg(QDir::toNativeSeparators(closing.folder));
    };
    plan.recordFirst = [number = revocations.review, id = plan.id](Store& store) {
        addPlanToReview(store, number, id);
    };
    co_return plan;
}

} // namespace

void declareReviewClosing(Catalog& catalog) {
    Operation operation{.command = "review close",
                        .help = Tr::tr("Close a review: remove the revoked permissions, and write the evidence")};
    operation.note =
        Tr::tr("You will see a preview of the permissions to be revoked first. A closed review cannot be changed.");
    const auto name = operation.text({.name = input::name, .help = Tr::tr("The review's name")});
    const auto signer = operation.text({.name = input::signedOffBy,
                                        .help = Tr::tr("Who signs the review off, for the evidence"),
                                        .label = Tr::tr("Signed off by"),
                                        .fieldName = "signedOffBy",
                                        .hint = Tr::tr("The person who answers for this review"),
                                        .valueName = "NAME"});
    const auto folder = operation.file({.name = input::output,
                                        .help = Tr::tr("The folder for the evidence"),
                                        .label = Tr::tr("Evidence folder"),
                                        .fieldName = "folder",
                                        .valueName = "DIR",
                                        .required = true,
                                        .shortName = "-o"});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planRevocations(site, in[name], {in[folder], in[signer].simplified()}, stop);
    };
    catalog.operations << operation;
}

} // namespace tw
