#include "services/access/reports.h"

#include "services/access/capabilities.h"
#include "services/access/reportparts.h"
#include "services/access/verdict.h"
#include "services/cache/query.h"
#include "services/core/error.h"
#include "services/core/text.h"

#include <QLocale>

#include <deque>

namespace tw {
namespace {

using namespace accessreport;
using Secured = AccessModel::Item;

AccessModel modelAround(Database& database, const QString& itemId, Subjects subjects) {
    const AccessModel model = loadAccessModel(database, QStringList{itemId});
    if (model.find(itemId) == nullptr) {
        throw Error(Fault::BadInput, Tr::tr("This item is not in the cache. Sync, and try again."));
    }
    return subjects == Subjects::Groups ? model.withGroupsAsUsers() : model;
}

QString standInNote(Subjects subjects) {
    return subjects == Subjects::Groups
               ? Tr::tr("Each group is evaluated as if it were a Creator who belongs only to that group and All Users.")
               : QString();
}

/// Tableau names the governing project itself; a difference means that one of the two is out of date.
QString mismatchNote(Database& database, const AccessModel& model, const Secured& item) {
    const Secured* published = model.publishedAs(item);
    const QString project =
        item.kind == Kind::Project ? item.id : (published != nullptr ? published->parent : QString());
    const QString named =
        database.value("SELECT controlling_project_id FROM projects_rows WHERE id = ?", {project}).toString();
    return named.isEmpty() || named == model.tree().rulerOf(project)
               ? QString()
               : Tr::tr("Tableau says that the project %1 governs these permissions, but the project locks in the "
                        "cache say otherwise. Sync, and compare with Tableau's own permissions page.")
                     .arg(inQuotes(model.nameOf(named)));
}

qsizetype indexOfUser(const AccessModel& model, const QString& id) {
    if (model.userIndex(id) < 0) {
        throw Error(Fault::BadInput, Tr::tr("This user or group is not in the cache. Sync, and try again."));
    }
    return model.userIndex(id);
}

/// Who can reach the project, or anything in or below it.
Audience audienceInside(const AccessModel& model, const QString& projectId, const QString& capability,
                        const std::function<void(const Secured&, const Audience&)>& visit = {}) {
    Evaluator evaluator(model, capability);
    Audience all;
    for (const Secured* item : model.within(projectId)) {
        const Audience audience = evaluator.audienceOf(*item);
        all.allowed |= audience.allowed;
        all.unknown |= audience.unknown;
        if (visit) {
            visit(*item, audience);
        }
    }
    return all;
}

/// Empty unless the item is a project.
QString insideNote(Database& database, const Secured& item) {
    if (item.kind != Kind::Project) {
        return {};
    }
    const Audience inside = audienceInside(loadProjectModel(database, item.id), item.id, "Read");
    return ((inside.unknown - inside.allowed).count() > 0 ? Tr::tr("At least %1 can view it or something in it.")
                                                          : Tr::tr("%1 can view it or something in it."))
        .arg(people(inside.allowed.count()));
}

} // namespace

QList<const Stream*> accessStreams() {
    return streams({Kind::User, Kind::Group, Kind::GroupUser, Kind::Project, Kind::Workbook, Kind::Permission});
}

Coverage accessCoverage(Database& database) {
    return coverageOf(database, accessStreams());
}

Report itemAccess(Database& database, const QString& itemId, const QStringList& capabilities, Subjects subjects) {
    const AccessModel model = modelAround(database, itemId, subjects);
    const Secured& item = *model.find(itemId);
    const Kind kind = subjects == Subjects::Users ? Kind::User : Kind::Group;
    const QString who = kindName(kind);
    Review review(database,
                  Columns()
                      .itemOf(Key<QString>(who + "_id"), kind)
                      .flag("allowed", Tr::tr("Allowed"))
                      .text("reason", Tr::tr("Reason"))
                      .tonedBy("allowed")
                      .text(Key<QString>(who + "_name"), stream(kind).singular)
                      .text("login", Tr::tr("User name"))
                      .siteRole()
                      .text("capability", Tr::tr("Capability"))
                      .identifies()
                      .flag("disputed", Tr::tr("Disputed"))
                      .hidden("item_id")
                      .text("item_name", Tr::tr("Item")),
                  {who + "_name", "site_role", "capability", "reason"});
    for (const QString& capability : capabilities) {
        Explainer explainer(model, capability);
        for (qsizetype index = 0; index < model.users.size(); ++index) {
            const AccessModel::User& user = model.users[index];
            const Verdict verdict = explainer.verdictOn(index, item);
            review.count(verdict.answer);
            review.add({user.id, verdict.allowed(), verdict.reason, user.name, orNull(user.login), user.role,
                        capability, verdict.disputed, item.id, item.name});
        }
    }
    return review.finish(
        capabilities.size() == 1
            ? Tr::tr("Allowed: %1 of %L2.").arg(people(review.allowed(), subjects)).arg(model.users.size())
            : QString(),
        {standInNote(subjects), mismatchNote(database, model, item)});
}

Report accessGrid(Database& database, const QString& itemId, Subjects subjects, bool everybody, const QString& only) {
    const AccessModel model = modelAround(database, itemId, subjects);
    const Secured& item = *model.find(itemId);
    QStringList labels;
    Columns columns = Columns().item().name().text("login", Tr::tr("User name")).siteRole();
    std::deque<Explainer> explainers;
    for (const Capability& capability : capabilitiesOf(item.kind)) {
        if (!only.isEmpty() && capability.name != only) {
            continue;
        }
        labels << capability.label;
        columns.text(Key<QString>(capability.label), capability.label).as(Look::Verdict);
        explainers.emplace_back(model, capability.name);
    }
    Review review(database, columns.text("item_name", Tr::tr("Item")),
                  (subjects == Subjects::Users ? QStringList{"name", "site_role"} : QStringList{"name"}) + labels);
    for (qsizetype index = 0; index < model.users.size(); ++index) {
        const AccessModel::User& user = model.users[index];
        QVariantList row{subjects == Subjects::Users ? "user" : "group", user.id, user.name, orNull(user.login),
                         user.role};
        bool matters = everybody;
        for (Explainer& explainer : explainers) {
            const Verdict verdict = explainer.verdictOn(index, item);
            if (&explainer == &explainers.front()) {
                review.count(verdict.answer);
            }
            matters = matters || verdict.answer != Answer::Denied;
            row << verdict.toCell();
        }
        if (matters) {
            review.add(row << item.name);
        }
    }
    return review.finish(
        joinSentences({(only.isEmpty() ? Tr::tr("%1 of %L2 can view it.") : Tr::tr("Allowed: %1 of %L2."))
                           .arg(people(review.allowed(), subjects))
                           .arg(model.users.size()),
                       subjects == Subjects::Users ? insideNote(database, item) : standInNote(subjects)}),
        {mismatchNote(database, model, item)});
}

Report projectAccess(Database& database, const QString& projectId, const QString& capability) {
    const AccessModel model = loadProjectModel(database, projectId);
    QList<qint64> counts(model.users.size());
    QList<const Secured*> examples(model.users.size());
    const Audience inside =
        audienceInside(model, projectId, capability, [&](const Secured& item, const Audience& audience) {
            const bool isContent = contentKinds.contains(item.kind);
            for (qsizetype user = 0; user < counts.size(); ++user) {
                if (audience.allowed.contains(user)) {
                    counts[user] += isContent ? 1 : 0;
                    examples[user] =
                        examples[user] == nullptr || (isContent && counts[user] == 1) ? &item : examples[user];
                }
            }
        });
    Review review(database,
                  Columns()
                      .itemOf(field::userId, Kind::User)
                      .number("items", Tr::tr("Items"))
                      .text("user_name", Tr::tr("User"))
                      .text("login", Tr::tr("User name"))
                      .siteRole()
                      .text("example", Tr::tr("Example"))
                      .text("reason", Tr::tr("Reason"))
                      .flag("is_whole", Tr::tr("Complete")),
                  {"user_name", "site_role", "items", "example", "reason"});
    Explainer explainer(model, capability);
    for (qsizetype index = 0; index < counts.size(); ++index) {
        const AccessModel::User& user = model.users[index];
        const bool isUnsure = inside.unknown.contains(index);
        if (const Secured* example = examples[index]) {
            review.count(Answer::Allowed);
            review.add({user.id, counts[index], user.name, user.login, user.role, model.pathOf(example->id),
                        explainer.verdictOn(index, *example).reason, !isUnsure});
        }
        if (isUnsure) {
            review.count(Answer::Unknown);
        }
    }
    return review.finish(
        Tr::tr("%1 of %L2 can reach something in or below it.").arg(people(review.allowed())).arg(model.users.size()));
}

Report rulesReport(Database& database, const QString& itemId) {
    const AccessModel model = modelAround(database, itemId, Subjects::Users);
    const Secured& item = *model.find(itemId);
    const AccessModel::Source source = model.sourceOf(item);
    const std::optional<Rules> rules = model.rulesOver(item);
    QMap<QString, std::array<QStringList, 2>> rows;
    QString obsolete;
    for (const RuleKey& key : rules.value_or(Rules()).keys()) {
        const bool denies = rules->value(key) == "Deny";
        rows[key.rowId()][denies ? 1 : 0] << capabilityLabel(kindInScope(key.scope, item.kind), key.capability);
        if (denies && key.capability == "ProjectLeader") {
            obsolete = Tr::tr("Denying Project Leader is a leftover from before Tableau 2020.1, and is ignored here.");
        }
    }
    QStringList brief{"name", "applies_to", "denied", "allowed"};
    brief.removeIf([&item](const QString& key) { return key == "applies_to" && item.kind != Kind::Project; });
    Review review(database,
                  Columns()
                      .item()
                      .name()
                      .text("scope", Tr::tr("Scope"))
                      .identifies()
                      .text("applies_to", Tr::tr("Applies to"))
                      .text("allowed", Tr::tr("Allowed"))
                      .text("denied", Tr::tr("Denied")),
                  brief);
    for (const auto& [rowId, labels] : rows.asKeyValueRange()) {
        const RuleKey key = RuleKey::of(rowId, {});
        review.add(
            {key.granteeKind, key.granteeId, model.nameOf(key.granteeId), key.scope,
             key.scope == ownScope ? stream(item.kind).singular : stream(kindInScope(key.scope, item.kind)).plural,
             labels[0].join(", "), labels[1].join(", ")});
    }
    if (!rules) {
        return review.finish(source.personal ? Tr::tr("It is in a personal space, where permissions cannot be set.")
                                             : Tr::tr("Its permissions have not been read."));
    }
    const QString readAt =
        database.value("SELECT fetched_at FROM fetched WHERE stream = 'permissions' AND parent_id = ?", {source.holder})
            .toString();
    return review.finish(Tr::tr("These are the permissions of %1, read %2. %3 can view it.")
                                 .arg(sourcePhrase(model, item), relativeTime(parseTime(readAt)),
                                      people(Evaluator(model, "Read").audienceOf(item).allowed.count())) +
                             (item.kind == Kind::Project ? ' ' + insideNote(database, item) : QString()),
                         {obsolete});
}

Report reachReport(Database& database, const QString& subjectId, const QString& capability, bool everything) {
    AccessModel model = loadAccessModel(database);
    const Subjects subjects = model.groups.contains(subjectId) ? Subjects::Groups : Subjects::Users;
    if (subjects == Subjects::Groups) {
        model = model.withGroupsAsUsers();
    }
    const qsizetype user = indexOfUser(model, subjectId);
    const QVariant subject = model.nameOf(subjectId);
    Review review(database,
                  Columns()
                      .item()
                      .flag("allowed", Tr::tr("Allowed"))
                      .text("reason", Tr::tr("Reason"))
                      .tonedBy("allowed")
                      .name()
                      .text("location", Tr::tr("Location"))
                      .text("capability", Tr::tr("Capability"))
                      .identifies()
                      .flag("disputed", Tr::tr("Disputed"))
                      .text("subject_name", Tr::tr("User or group")),
                  {"kind", "name", "location", "reason"});
    Explainer explainer(model, capability);
    Locations locations(model);
    for (const Secured& item : std::as_const(model.items)) {
        const Verdict verdict = explainer.verdictOn(user, item);
        review.count(verdict.answer);
        if (everything || verdict.answer != Answer::Denied) {
            review.add({kindName(item.kind), item.id, verdict.allowed(), verdict.reason, item.name, locations.of(item),
                        capability, verdict.disputed, subject});
        }
    }
    return review.finish(joinSentences(
        {Tr::tr("Allowed on %L1 of %L2 items.").arg(review.allowed()).arg(model.items.size()), standInNote(subjects)}));
}

Report comparisonReport(Database& database, const QString& firstId, const QString& secondId,
                        const QString& capability) {
    const AccessModel model = loadAccessModel(database);
    const qsizetype users[] = {indexOfUser(model, firstId), indexOfUser(model, secondId)};
    Review review(database,
                  Columns()
                      .item()
                      .name()
                      .text("location", Tr::tr("Location"))
                      .flag("first_allowed", Tr::tr("First user allowed"))
                      .text("first_reason", Tr::tr("First user"))
                      .tonedBy("first_allowed")
                      .flag("second_allowed", Tr::tr("Second user allowed"))
                      .text("second_reason", Tr::tr("Second user"))
                      .tonedBy("second_allowed")
                      .text("first_name", Tr::tr("First user's name"))
                      .text("second_name", Tr::tr("Second user's name"))
                      .text("capability", Tr::tr("Capability")),
                  {"kind", "name", "location", "first_reason", "second_reason"});
    Explainer explainer(model, capability);
    Locations locations(model);
    std::array<qint64, 2> only{};
    for (const Secured& item : model.items) {
        const Verdict first = explainer.verdictOn(users[0], item);
        const Verdict second = explainer.verdictOn(users[1], item);
        const bool isUnknown = first.answer == Answer::Unknown || second.answer == Answer::Unknown;
        review.count(isUnknown ? Answer::Unknown : (first.answer == second.answer ? first.answer : Answer::Denied));
        if (isUnknown || first.answer != second.answer) {
            only[first.answer == Answer::Allowed ? 0 : 1] += isUnknown ? 0 : 1;
            review.add({kindName(item.kind), item.id, item.name, locations.of(item), first.allowed(), first.reason,
                        second.allowed(), second.reason, model.nameOf(firstId), model.nameOf(secondId), capability});
        }
    }
    const QLocale locale;
    return review.finish(Tr::tr("Items allowed only to %1: %2. Only to %3: %4. To both: %5.")
                             .arg(model.nameOf(firstId), locale.toString(only[0]), model.nameOf(secondId),
                                  locale.toString(only[1]), locale.toString(review.allowed())));
}

} // namespace tw
