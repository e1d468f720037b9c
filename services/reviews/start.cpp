#include "services/reviews/start.h"

#include "services/access/capabilities.h"
#include "services/access/granteenames.h"
#include "services/access/reports.h"
#include "services/access/rulelists.h"
#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/reviews/priorities.h"
#include "services/reviews/sheets.h"
#include "services/sync/rulesync.h"
#include "services/tableau/permissions.h"

namespace tw {

namespace {

/// By subject, what the project's last closed review kept. Nothing if it has had none.
std::optional<QHash<QString, QStringList>> keptLastTime(Database& database, const QString& projectId) {
    QList<AccessReview> closed = allReviews(database);
    closed.removeIf(
        [&projectId](const AccessReview& each) { return each.projectId != projectId || each.closedAt.isEmpty(); });
    if (closed.isEmpty()) {
        return std::nullopt;
    }
    QHash<QString, QStringList> kept;
    for (const ReviewLine& line : currentLinesOf(database, std::ranges::max(closed, {}, &AccessReview::closedAt))) {
        kept[line.subject()] = line.decision.word == keepWord ? line.capabilities : QStringList();
    }
    return kept;
}

QList<RuleList> reviewedLists(const AccessModel& model, const QString& projectId,
                              const QHash<QString, Rules>& virtualDefaults) {
    const AccessModel::Item* project = model.find(projectId);
    const QString problem =
        project != nullptr ? whyNotEditable(model, *project) : Tr::tr("That project has been deleted. Choose another.");
    if (!problem.isEmpty() && !projectId.isEmpty()) {
        throw Error(Fault::BadInput, problem);
    }
    QList<RuleList> lists;
    for (const RuleList& list : editableLists(model, projectId)) {
        if (list.rules) {
            lists << list;
        } else if (list.item->kind != Kind::VirtualConnection) {
            throw Error(Fault::NotCurrent,
                        Tr::tr("The permissions of %1 could not be read, so the review was not started. Try again.")
                            .arg(inQuotes(model.pathOf(list.item->id))));
        }
        if (list.scope == scopesOf(Kind::Project).last()) {
            lists.append({list.item, virtualScope, settableIn(virtualDefaults.value(list.item->id), virtualScope)});
        }
    }
    return lists;
}

/// The review's lines, with their keys still empty.
QList<ReviewLine> linesFor(Database& database, const AccessModel& model, const QString& projectId,
                           const QHash<QString, Rules>& virtualDefaults) {
    const QList<RuleList> lists = reviewedLists(model, projectId, virtualDefaults);
    const GranteeNames names(database);
    const auto kept = keptLastTime(database, projectId);
    QHash<QString, std::optional<qint64>> counts;
    QList<ReviewLine> lines;
    for (const RuleList& list : lists) {
        const AccessModel::Item& item = *list.item;
        QMap<QString, QStringList> allowed;
        for (const RuleKey& key : list.rules->keys("Allow")) {
            allowed[key.rowId()] << key.capability;
        }
        for (const auto& [rowId, capabilities] : allowed.asKeyValueRange()) {
            const RuleKey key = RuleKey::of(rowId, {});
            if (!counts.contains(key.granteeId)) {
                const std::optional<UserSet> people = peopleOf(model, key.granteeId);
                counts[key.granteeId] = people ? std::optional(people->count()) : std::nullopt;
            }
            const QString name = names.nameOf(key.granteeId);
            ReviewLine& line = lines.emplace_back(
                ReviewLine{.item = {item.kind, item.id},
                           .path = model.pathOf(item.id),
                           .projectId = item.kind == Kind::Project ? item.id : model.publishedAs(item)->parent,
                           .scope = list.scope,
                           .grantee = {findKind(key.granteeKind), key.granteeId},
                           .granteeName = name.isEmpty() ? key.granteeId : name,
                           .capabilities = capabilities,
                           .people = counts[key.granteeId]});
            if (kept) {
                line.isNew = !std::ranges::includes(kept->value(line.subject()), capabilities);
            }
        }
    }
    return lines;
}

void requireFreeName(Database& database, const QString& name) {
    const auto isNamesake = [&name](const AccessReview& other) { return folded(other.name) == folded(name.trimmed()); };
    if (name.trimmed().isEmpty() || std::ranges::any_of(allReviews(database), isNamesake)) {
        throw Error(Fault::BadInput, Tr::tr("Give the review a name that no other review has."));
    }
}

AccessModel loadReviewedModel(Database& database, const QString& projectId) {
    return withVirtualConnections(database, loadProjectModel(database, projectId));
}

/// What holds rules for virtual connections in the project: those that no lock governs, and the projects' defaults.
struct VirtualHolders {
    QList<ItemRef> connections;
    QList<ItemRef> projects;
};

VirtualHolders virtualHoldersIn(Database& database, const QString& projectId) {
    VirtualHolders holders;
    if (rowCount(database, stream(Kind::VirtualConnection)) == 0) {
        return holders;
    }
    const AccessModel model = withVirtualConnections(database, loadItems(database, QStringList()));
    for (const AccessModel::Item* item : model.inProject(projectId)) {
        if (model.holdsOwnRules(*item)) {
            (item->kind == Kind::Project ? holders.projects : holders.connections).append({item->kind, item->id});
        }
    }
    return holders;
}

/// Returns the projects' defaults. A virtual connection whose rules are refused is left with none in the cache.
Task<QHash<QString, Rules>> readVirtualRules(Site* site, QString projectId, std::stop_token stop) {
    const SignIn signIn = co_await site->open(stop);
    if (signIn.server.apiVersion < virtualRulesVersion) {
        co_return QHash<QString, Rules>();
    }
    const VirtualHolders holders = co_await site->ask(virtualHoldersIn, projectId);
    const QMap<QString, QString> refused = co_await readRulesWherePossible(site, holders.connections, stop);
    const auto forgotten = site->cache().write([ids = refused.keys()](Store& store) {
        for (const QString& id : ids) {
            store.forgetChildren(stream(Kind::Permission), id);
        }
    });
    co_await forgotten;
    co_return co_await readVirtualDefaultsOf(site, holders.projects, stop);
}

QStringList reviewedGroups(Database& database, const QString& projectId, const QHash<QString, Rules>& virtualDefaults) {
    AccessModel model = loadReviewedModel(database, projectId);
    const QStringList above = model.tree().lineOf(projectId);
    model.rules.removeIf([&](const decltype(model.rules)::iterator& each) {
        return !projectId.isEmpty() && !above.contains(each.key()) &&
               !model.isWithin(*model.find(each.key()), {projectId});
    });
    for (const auto& [id, rules] : virtualDefaults.asKeyValueRange()) {
        model.rules[id + virtualScope] = std::make_shared<Rules>(rules);
    }
    return groupsNamedIn(model);
}

/// Returns whether the last use of each item is now known. An old figure would make an item look unused.
Task<bool> freshenUse(Site* site, std::stop_token stop) {
    const StreamStatus status = co_await site->ask(statusOf, std::cref(stream(Kind::Usage)));
    if (!status.hasBaseline) {
        co_return false;
    }
    const Freshness usage{{Kind::Usage}};
    const Freshened fresh = co_await freshen(site, usage, stop);
    co_return !fresh.hasFailed;
}

AccessReview recordReview(Store& store, const QString& name, const QString& projectId, const QString& readAt,
                          const QHash<QString, Rules>& virtualDefaults, const Policy& policy, bool knowsUse) {
    Database& database = store.database();
    requireFreeName(database, name);
    const AccessModel model = loadReviewedModel(database, projectId);
    const QList<ReviewLine> lines =
        prioritised(database, model, policy, knowsUse, linesFor(database, model, projectId, virtualDefaults));
    const qint64 number =
        database.insert("INSERT INTO reviews (name, project_id, project_path, started_at, synced_at, history_mark, "
                        "server, earlier_servers) "
                        "VALUES (?, ?, ?, ?, ?, (SELECT coalesce(max(n), 0) FROM access_history), (SELECT server FROM "
                        "site ORDER BY rowid DESC), (SELECT json_group_array(server) FROM site))",
                        {name.trimmed(), projectId, model.pathOf(projectId), isoNow(), readAt});
    for (const ReviewLine& line : lines) {
        database.run(R"(
            INSERT INTO review_lines (review, line, kind, id, path, project_id, scope, grantee_kind, grantee_id, grantee,
                                      capabilities, people, is_new, owner, last_used_at, is_unused, risk, repeats)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                     {number, line.key, kindName(line.item.kind()), line.item.id, line.path, line.projectId, line.scope,
                      kindName(line.grantee.kind()), line.grantee.id, line.granteeName, line.capabilities.join('|'),
                      orNull(line.people), orNull(line.isNew), orNull(line.owner), orNull(line.lastUsedAt),
                      orNull(line.isUnused), orNull(line.risk), orNull(line.repeats)});
    }
    return reviewNamed(database, name);
}

} // namespace

Task<StartedReview> startReview(Site* site, QString name, QString projectId, QString sheetPath, std::stop_token stop,
                                Policy policy) {
    co_await site->ask(requireFreeName, name);
    const QString readAt = isoNow();
    const QString notStarted = Tr::tr("The review was not started, because it must include every permission rule.");
    FreshRules fresh = co_await freshenRulesIn(site, projectId, stop);
    fresh.hasFailed = fresh.hasFailed || !fresh.unread.isEmpty();
    fresh.require(notStarted);
    // A site may never let this account list them. The review then says that it leaves them out.
    const Freshness virtuals{{Kind::VirtualConnection}};
    const Freshened listed = co_await freshen(site, virtuals, stop);
    fresh.add({listed.problem});
    const auto [virtualDefaults, error] = co_await attempt(readVirtualRules(site, projectId, stop));
    if (error) {
        fresh.add(Freshened::failure(*error));
    }
    const QStringList groups = co_await site->ask(reviewedGroups, projectId, virtualDefaults);
    fresh.add(co_await freshenMembers(site, groups, stop));
    fresh.require(notStarted);
    const bool knowsUse = co_await freshenUse(site, stop);
    const auto recording = site->cache().write([=, defaults = virtualDefaults](Store& store) {
        const AccessReview review = recordReview(store, name, projectId, readAt, defaults, policy, knowsUse);
        const QList<ReviewLine> lines = linesOf(store.database(), review);
        if (!sheetPath.isEmpty()) {
            writeReviewSheet(lines, sheetPath);
        }
        return StartedReview{
            review, lines.size(),
            joinSentences({fresh.problem, virtualConnectionsLeftOut(store.database(), projectId)}),
            knowsUse ? QString()
                     : Tr::tr("Usage is not known, so an empty last use does not mean that an item is unused.")};
    });
    co_return co_await recording;
}

Task<QString> recordingAccount(Site* site, std::stop_token stop) {
    const auto [name, error] = co_await attempt(site->signedInName(stop));
    if (error) {
        // This rethrows any error that is not about reaching Tableau.
        Freshened::failure(*error);
    }
    co_return name;
}

QString virtualConnectionsLeftOut(Database& database, const QString& projectId) {
    const AccessModel model = withVirtualConnections(database, loadItems(database, QStringList()));
    if (statusOf(database, stream(Kind::VirtualConnection)).state == StreamState::Failed) {
        return Tr::tr("Virtual connections may be missing from the review, since Tableau did not list them.");
    }
    QStringList names;
    database.each("SELECT id, name FROM virtual_connections_rows WHERE project_id IS NULL OR id NOT IN "
                  "(SELECT parent_id FROM fetched WHERE stream = 'permissions') ORDER BY name",
                  {}, [&](const QString& id, const QString& name) {
                      const AccessModel::Item* item = model.find(id);
                      if (item == nullptr ||
                          ((projectId.isEmpty() || model.isWithin(*item, {projectId})) && model.holdsOwnRules(*item))) {
                          names << inQuotes(name);
                      }
                  });
    return names.isEmpty() ? QString()
                           : Tr::tr("These virtual connections are left out of the review, because Tableau does not "
                                    "report their project or their permissions: %1.")
                                 .arg(someOf(names, 20));
}

} // namespace tw
