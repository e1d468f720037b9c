// Whether each concern still holds, by the cache as it is now, and how it reads.

#include "services/access/capabilities.h"
#include "services/cache/audience.h"
#include "services/cache/query.h"
#include "services/cache/sitechange.h"
#include "services/core/text.h"
#include "services/jobs/insight.h"
#include "services/today/agenda.h"
#include "services/today/incidents.h"
#include "services/today/leftovers.h"
#include "services/today/opening.h"

namespace tw {
namespace {

constexpr int daysOfRecentUse = 90;

class ConcernReader {
public:
    ConcernReader(Database& database, const QList<Concern>& concerns)
        : m_database(database), m_openness(opennessOf(database, concerns)),
          m_failures(concerns.isEmpty() ? QHash<QString, qint64>() : failuresInARow(database)) {
        QStringList ids;
        for (const Concern& concern : concerns) {
            ids << (concern.type == ConcernType::RefreshFailing ? QStringList{concern.id} : QStringList());
            if (concern.type == ConcernType::FollowUp && concern.leftover() == Leftover::Refresh) {
                m_followedUp << concern.id;
            } else if (concern.type == ConcernType::ContentDeleted) {
                m_deletedNames << concern.name;
            }
        }
        if (!ids.isEmpty()) {
            m_audiences.emplace(database, ids);
        }
    }

    std::optional<AgendaRow> read(const Concern& concern) {
        if (concern.type == ConcernType::FollowUp) {
            return describeLeftover(m_database, concern, m_failures);
        }
        // A sync can see the write of a plan that was killed before the plan itself does.
        if (const QList<SiteChange> changes = changesNumbered(m_database, concern.changes());
            !changes.isEmpty() && std::ranges::none_of(changes, &QString::isEmpty, &SiteChange::planId)) {
            return std::nullopt;
        }
        const Record item = findRecord(m_database, concern.item());
        if (concern.type == ConcernType::ContentDeleted) {
            return item.isNull() ? deletion(concern) : std::nullopt;
        }
        std::optional<AgendaRow> row = item.isNull() ? std::nullopt : aboutExisting(concern, item);
        if (row && concern.type != ConcernType::RefreshFailing) {
            row->detail = joinSentences({row->detail, whoDidIt(concern)});
        }
        return row;
    }

private:
    std::optional<AgendaRow> aboutExisting(const Concern& concern, const Record& item) {
        const QString before = concern.facts["before"].toString();
        const QString role = item[field::siteRole];
        if (concern.type == ConcernType::AdministratorAdded && isAdministrator(role)) {
            return AgendaRow{
                concern,
                "high",
                (before.isEmpty() ? Tr::tr("%1 was added to the site as a %2") : Tr::tr("%1 became a %2"))
                    .arg(personName(item), roleLabel(role)),
                joinSentences({before.isEmpty() ? QString() : Tr::tr("Their site role was %1.").arg(roleLabel(before)),
                               Tr::tr("As %1, they can now see and change everything on the site.").arg(item.name())}),
                1,
                m_database.value("SELECT count(*) FROM users_rows").toLongLong(),
                !before.isEmpty()};
        }
        if (concern.type == ConcernType::OwnerUnlicensed && role == "Unlicensed") {
            const qint64 owned = ownedCount(m_database, item.id());
            const AgendaRow row{
                concern,
                "medium",
                Tr::tr("%1, who owns %Ln item(s), was unlicensed", nullptr, int(owned)).arg(personName(item)),
                Tr::tr("Nobody looks after that content now, and its refreshes and subscriptions can stop."),
                owned,
                1,
                true};
            return owned > 0 ? std::optional(row) : std::nullopt;
        }
        if (concern.type == ConcernType::CertificationRemoved && item[field::isCertified] != true) {
            return AgendaRow{concern,
                             "medium",
                             Tr::tr("The data source %1 is no longer certified").arg(inQuotes(item.name())),
                             placeAndOwner(item),
                             1,
                             0,
                             true};
        }
        if (concern.type == ConcernType::OpenedWidely && m_openness.value(concern.key) != Openness::Closed) {
            return opening(concern, item);
        }
        if (concern.type == ConcernType::RefreshFailing && m_failures.contains(item.id())) {
            return failure(concern, item);
        }
        return std::nullopt;
    }

    static QString placeAndOwner(const Record& item) {
        return Tr::tr("Its path is %1, and its owner is %2.").arg(inQuotes(item[field::path]), item[field::ownerName]);
    }

    AgendaRow opening(const Concern& concern, const Record& item) {
        const QJsonObject gained = concern.facts["gained"].toObject();
        QSet<QString> capabilities;
        for (const QJsonValue ofItem : gained) {
            const QStringList names = ofItem.toVariant().toStringList();
            capabilities += QSet<QString>(names.begin(), names.end());
        }
        const bool views = capabilities.remove("Read");
        capabilities.remove("Connect");
        QString wording = views ? Tr::tr("%1 can now view %2") : Tr::tr("%1 can now connect to %2");
        if (m_openness[concern.key] == Openness::Unknown) {
            wording = Tr::tr("%1 may now be able to view %2, whose permissions could not all be read");
        } else if (!capabilities.isEmpty()) {
            wording = views ? Tr::tr("%1 can now view and download %2") : Tr::tr("%1 can now download %2");
        }
        const QString what = item.kind() == Kind::Project && !gained.contains(item.id())
                                 ? Tr::tr("content in the project %1").arg(inQuotes(item[field::path]))
                                 : Tr::tr("the %1 %2").arg(item.stream().singular.toLower(), inQuotes(item.name()));
        const QList<SiteChange> changes = changesNumbered(m_database, concern.changes());
        const auto has = [&changes](const QString& key) {
            return std::ranges::count(changes, key, &SiteChange::field) > 0;
        };
        const bool isMoved = has(field::projectId) || has(field::parentProjectId);
        // A lock overwrites the permissions of everything in the project, and unlocking does not bring them back.
        const bool isLocked = has(field::contentPermissions) || (isMoved && item.kind() == Kind::Project);
        const QString why =
            isMoved ? Tr::tr("It was moved.")
                    : (isLocked ? Tr::tr("Its permissions were locked.") : Tr::tr("Its permissions were changed."));
        const qint64 people = concern.facts["people"].toInteger();
        return {concern,
                "high",
                wording.arg(concern.facts["audience"].toString(), what),
                joinSentences(
                    {why, Tr::tr("That lets in up to %Ln person(people).", nullptr, int(people)), placeAndOwner(item)}),
                std::max<qint64>(gained.size(), concern.facts["count"].toInteger()),
                people,
                !isLocked && !has(field::showTabs)};
    }

    std::optional<AgendaRow> failure(Concern concern, const Record& item) {
        const qint64 failures = m_failures[item.id()];
        if (m_followedUp.contains(item.id()) && failures < failuresToSuspend) {
            return std::nullopt;
        }
        const QString notes = m_database
                                  .value(R"(SELECT o.notes FROM job_notes o JOIN jobs_rows j USING (id)
                                                  WHERE o.target_id = ? AND j.status = 'Failed' ORDER BY j.created_at DESC)",
                                         {item.id()})
                                  .toString();
        concern.facts["cause"] = notes.isEmpty() ? QString() : causeOf(notes);
        const bool isSuspended = failures >= failuresToSuspend;
        return AgendaRow{
            concern,
            isSuspended ? "high" : "medium",
            Tr::tr("The refresh of %1 has failed %Ln time(s) in a row", nullptr, int(failures))
                .arg(inQuotes(item.name())),
            joinSentences({isSuspended ? Tr::tr("Tableau suspends a task after five failures in a row.") : QString(),
                           notes.simplified().left(300)}),
            1,
            m_audiences ? m_audiences->of(item.id()).size() : 0};
    }

    /// The ids of the items of a kind that have the name of something deleted, by name.
    const QMultiHash<QString, QString>& namesakesOf(const Stream& kind) {
        if (!m_namesakes.contains(&kind)) {
            QMultiHash<QString, QString>& ids = m_namesakes[&kind];
            m_database.each("SELECT name, id FROM " + kind.table + " WHERE name IN (SELECT value FROM json_each(?))",
                            {m_deletedNames}, [&ids](const QString& name, const QString& id) { ids.insert(name, id); });
        }
        return m_namesakes[&kind];
    }

    std::optional<AgendaRow> deletion(const Concern& concern) {
        const QJsonObject& facts = concern.facts;
        const Stream& kind = *concern.item().stream;
        const QString path = facts["path"].toString();
        // A restored item has a new id.
        for (const QString& id : namesakesOf(kind).values(concern.name)) {
            const Record namesake = findRecord(m_database, {kind.kind, id});

            const bool isNew =
                !m_database
                     .value("SELECT 1 FROM changes_rows WHERE id = ? AND change = 'added' AND seen_at >= ?",
                            {namesake.id(), isoTime(parseTime(concern.firstSeenAt).addSecs(-600))})
                     .isNull();
            if (isNew &&
                (namesake[field::path] == path || namesake[field::projectId] == facts["project_id"].toString())) {
                return std::nullopt;
            }
        }
        const QString cutoff = isoTime(parseTime(concern.firstSeenAt).addDays(-daysOfRecentUse));
        const QString lastUsed = facts["last_used_at"].toString();
        const bool isUsed = lastUsed >= cutoff || facts["uses"].toInteger() > 0 || facts["audience"].toInteger() > 0;
        const bool isKnown = !lastUsed.isEmpty() || facts["never_used"].toBool() || facts.contains("uses");
        const bool isRead = facts["readers"].toInteger() > 0;
        const QString use = isUsed ? Tr::tr("It was in use.")
                                   : (isKnown ? Tr::tr("It had not been used for 90 days.")
                                              : Tr::tr("It is not known whether it was used."));
        const QString readers =
            isRead ? Tr::tr("Other content reads it.")
                   : (facts.contains("readers") ? QString() : Tr::tr("It is not known what reads it."));
        QList<Record> binned =
            selectRecords(m_database, queryOf(Kind::BinnedItem, {{{field::name}, Filter::Test::Equals, concern.name}}));
        binned.removeIf([&](const Record& each) {
            const QString place = each.text(QString("original_path"));
            return each.id() != concern.id && place != '/' + path && place + '/' + concern.name != '/' + path;
        });
        const QString project = facts["project_id"].toString();
        const bool wentWithProject =
            !project.isEmpty() && keyOf(m_database, {Kind::Project, project}).stream == nullptr;
        const QString deleter = binned.isEmpty() ? QString() : binned.last().text(QString("deleter_name"));
        const QString where =
            binned.isEmpty()
                ? joinSentences({whoDidIt(concern), Tr::tr("Tabwarden has not seen it in Tableau's recycle bin.")})
            : deleter.isEmpty() ? Tr::tr("It is in Tableau's recycle bin.")
                                : Tr::tr("%1 deleted it, and it is in Tableau's recycle bin.").arg(deleter);
        return AgendaRow{
            concern,
            isUsed || !isKnown || isRead || !facts.contains("readers") ? "high" : "low",
            Tr::tr("The %1 %2 was deleted").arg(kind.singular.toLower(), inQuotes(concern.name)),
            joinSentences(
                {Tr::tr("Its path was %1, and its owner was %2.").arg(inQuotes(path), facts["owner"].toString()),
                 wentWithProject ? Tr::tr("Its project has been deleted too.") : QString(), use, readers, where}),
            1,
            facts["audience"].toInteger()};
    }

    /// The last event before the change was seen that changed the item, if the activity log has one.
    QString whoDidIt(const Concern& concern) {
        const QString from = isoTime(parseTime(concern.firstSeenAt).addDays(-7));
        const QString actor = m_database
                                  .value(R"(
            SELECT actor_id FROM activity_events_rows INDEXED BY changing_events
            WHERE name NOT GLOB '*access*' AND name NOT GLOB '*login*' AND event_time BETWEEN ?1 AND ?2 AND actor_id != ?3 AND instr(payload, ?3)
            ORDER BY event_time DESC LIMIT 1)",
                                         {from, concern.firstSeenAt, concern.id})
                                  .toString();
        const Record user = actor.isEmpty() ? Record() : findRecord(m_database, {Kind::User, actor});
        return user.isNull() ? QString()
                             : Tr::tr("The activity log names %1 as the last to change it.").arg(personName(user));
    }

    Database& m_database;
    QHash<QString, Openness> m_openness;
    QHash<QString, qint64> m_failures;
    QSet<QString> m_followedUp;
    QStringList m_deletedNames;
    QHash<const Stream*, QMultiHash<QString, QString>> m_namesakes;

    std::optional<Audiences> m_audiences;
};

} // namespace

QList<AgendaRow> rowsStillOpen(Database& database, const QList<Concern>& concerns) {
    ConcernReader reader(database, concerns);
    QList<AgendaRow> rows;
    for (const Concern& concern : concerns) {
        if (const std::optional<AgendaRow> row = reader.read(concern)) {
            rows << *row;
        }
    }
    return rows;
}

} // namespace tw
