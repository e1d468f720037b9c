#include "services/today/newfindings.h"

#include "services/access/model.h"
#include "services/audit/inspection.h"
#include "services/cache/query.h"
#include "services/core/text.h"

namespace tw {
namespace {

QString setOf(const QString& rule, const Policy& policy) {
    const auto wordsOf = [](const Policy::Limits& limits) {
        return QStringList{QString::number(limits.days), QString::number(limits.popularWorkbooks),
                           QString::number(limits.largeGroup), limits.exemptTags.join('\n'),
                           limits.exemptProjects.join('\n')};
    };
    QStringList words = wordsOf(policy.limitsFor(rule));
    if (policy.questions.contains(rule)) {
        const SavedQuestion& question = policy.questions[rule];
        words << question.sql << question.search << question.project << question.lists;
        std::ranges::transform(question.where, std::back_inserter(words), &Condition::text);
    }
    if (rule == u"exposed-sensitive-data" && policy.sensitive != usualSensitiveClasses()) {
        words << policy.sensitive.keys();
        std::ranges::for_each(policy.sensitive,
                              [&words](const QStringList& patterns) { words << patterns.join('\n'); });
    }
    return words == wordsOf({}) ? rule : rule + ' ' + fingerprintOf({}, words).left(8);
}

/// The policy's own set or, if no sync has used that policy, the one that was brought up to date last.
QString setToRead(Database& database, const QString& rule, const Policy& policy) {
    const QString own = setOf(rule, policy);
    return database
        .value(
            R"(SELECT rule FROM known_findings WHERE rule IN (?1, ?2, (SELECT value FROM marks WHERE name = 'findings of ' || ?2))
                             AND id = '' ORDER BY rule = ?1 DESC, rule = ?2)",
            {own, rule})
        .toString();
}

/// Tells whether a new finding is only an echo of a concern, or of our own work.
class Echoes {
public:
    Echoes(Database& database, const QList<Concern>& concerns, const QString& since) : m_database(database) {
        const QStringList written = database.texts(
            "SELECT id FROM journal_rows WHERE updated_at >= ? AND status IN ('done', 'unknown')", {since});
        const QStringList holders = database.texts(
            "SELECT belongs_to FROM changes_rows WHERE n > ? AND plan_id NOT NULL AND belongs_to NOT NULL",
            {markOf(database, "audited changes").toLongLong()});
        m_written = QSet<QString>(written.begin(), written.end()) + QSet<QString>(holders.begin(), holders.end());
        m_areAllOurs = !written.isEmpty() && database
                                                 .value("SELECT 1 FROM changes_rows WHERE n > ? AND plan_id IS NULL "
                                                        "AND part_of IS NULL AND field IS NOT 'updated_at' LIMIT 1",
                                                        {markOf(database, "audited changes").toLongLong()})
                                                 .isNull();
        for (const Concern& concern : concerns) {
            m_concerns.insert(concern.id, concern.type);
        }
    }

    bool explain(const QString& rule, const Record& item) const {
        static const QMap<QString, ConcernType> causes{{"open-content", ConcernType::OpenedWidely},
                                                       {"open-data", ConcernType::OpenedWidely},
                                                       {"exposed-sensitive-data", ConcernType::OpenedWidely},
                                                       {"open-views", ConcernType::OpenedWidely},
                                                       {"permission-drift", ConcernType::OpenedWidely},
                                                       {"unlicensed-owners", ConcernType::OwnerUnlicensed},
                                                       {"uncertified-sources", ConcernType::CertificationRemoved}};
        // These come with the passing of time, whatever anybody did.
        static const QStringList ageing{"stale", "inactive-users", "unused-refreshes"};
        // Each refresh that begins to fail is a concern of its own.
        if (rule == "failing-refreshes" || (m_areAllOurs && !ageing.contains(rule)) || m_written.contains(item.id()) ||
            (rule == "unlicensed-owners" && m_written.contains(item[field::ownerId]))) {
            return true;
        }
        const QStringList around =
            QStringList{item.id(), item[field::ownerId], item[field::workbookId]} +
            projectTree(m_database).lineOf(item.kind() == Kind::Project ? item.id() : item[field::projectId]);
        return causes.contains(rule) &&
               std::ranges::any_of(around, [&](const QString& id) { return m_concerns.contains(id, causes[rule]); });
    }

private:
    Database& m_database;
    QSet<QString> m_written;
    bool m_areAllOurs = false;
    QMultiHash<QString, ConcernType> m_concerns;
};

} // namespace

QList<FindingsUpdate> compareFindings(Database& database, const Policy& policy, const QList<Concern>& concerns,
                                      const QString& since) {
    const Echoes echoes(database, concerns, since);
    QList<FindingsUpdate> updates;
    Inspection(database).run(
        rulesAmongAll(database, policy), policy, [&](qsizetype /*index*/, const AuditResult& result) {
            const AuditRule& rule = result.rule;
            FindingsUpdate update{setOf(rule.id, policy)};
            const QStringList stored = database.texts("SELECT id FROM known_findings WHERE rule = ?", {update.set});
            update.isFirst = stored.isEmpty();
            if (update.isFirst && !result.caveat.isEmpty()) {
                return;
            }
            const QSet<QString> known(stored.begin(), stored.end());
            QSet<QString> seen{""};
            for (const Finding& finding : result.findings) {
                if (const QString& id = finding.item.id; !seen.contains(id) && !known.contains(id)) {
                    const Record item = update.isFirst ? Record() : findRecord(database, finding.item);
                    update.added.append({id, item.name(), !item.isNull() && !echoes.explain(rule.id, item)});
                }
                seen << finding.item.id;
            }
            // A finding that is accepted, or that could not be checked this time, may still hold.
            for (const Finding& finding : result.unknown + result.accepted) {
                seen << finding.item.id;
            }
            update.gone = result.caveat.isEmpty() ? (known - seen).values() : QStringList();
            updates << update;
        });
    return updates;
}

void saveFindings(Store& store, const QList<FindingsUpdate>& updates) {
    Database& database = store.database();
    const QString now = isoNow();
    for (const FindingsUpdate& update : updates) {
        setMark(store, "findings of " + update.set.section(' ', 0, 0), update.set);
        database.run("DELETE FROM known_findings WHERE rule = ? AND id IN (SELECT value FROM json_each(?))",
                     {update.set, update.gone});
        QStringList standing{""};
        for (const FindingsUpdate::Added& added : update.added) {
            if (update.isFirst) {
                standing << added.id;
            } else {
                database.run("INSERT OR IGNORE INTO known_findings VALUES (?, ?, ?, ?, ?, 1, NULL)",
                             {update.set, added.id, added.name, now, added.isNews});
            }
        }
        database.run("INSERT OR IGNORE INTO known_findings (rule, id) SELECT ?, value FROM json_each(?)",
                     {update.set, standing});
    }
}

QList<AgendaRow> newFindingRows(Database& database, const Policy& policy, const QString& since) {
    QList<AgendaRow> rows;
    for (const AuditRule& rule : auditRules(policy)) {
        if (!policy.limitsFor(rule.id).enabled) {
            continue;
        }
        QSet<QString> accepted;
        for (const Policy::Exception& exception : policy.exceptions) {
            if (exception.rule == rule.id && exception.expires >= QDate::currentDate()) {
                accepted << exception.id;
            }
        }
        QStringList names;
        QString firstSeenAt;
        database.each(R"(SELECT id, name, seen_at FROM known_findings INDEXED BY new_findings
                         WHERE is_news AND rule = ? AND seen_at >= ? AND coalesce(hidden_until, '') < ? ORDER BY seen_at, name)",
                      {setToRead(database, rule.id, policy), since, isoNow()},
                      [&](const QString& id, const QString& name, const QString& seenAt) {
                          if (!accepted.contains(id)) {
                              names << name;
                              firstSeenAt = firstSeenAt.isEmpty() ? seenAt : firstSeenAt;
                          }
                      });
        if (!names.isEmpty()) {
            const QString key = "finding-" + rule.id + '-' +
                                markOf(database, "dismissals of " + rule.id).toString().rightJustified(1, '0');
            rows.append({{ConcernType::Finding, "audit", rule.id, rule.title, {}, firstSeenAt, key},
                         rule.severity,
                         Tr::tr("%1: %Ln new finding(s)", nullptr, int(names.size())).arg(rule.title),
                         joinSentences({someOf(names, 5) + '.', rule.meaning}),
                         names.size()});
        }
    }
    return rows;
}

void dismissFindings(Store& store, const QString& rule, const QString& until) {
    // Later findings of the audit are another row, with another key.
    setMark(store, "dismissals of " + rule, markOf(store.database(), "dismissals of " + rule).toLongLong() + 1);
    store.database().run(R"(UPDATE known_findings INDEXED BY new_findings SET is_news = ?2 != 'never', hidden_until = ?2
                            WHERE is_news AND (rule = ?1 OR substr(rule, 1, length(?1) + 1) = ?1 || ' '))",
                         {rule, until});
}

QList<UntoldFindings> takeUntoldFindings(Store& store, const Policy& policy, const QString& since, bool all) {
    Database& database = store.database();
    QList<UntoldFindings> untold;
    for (const AuditRule& rule : auditRules(policy)) {
        if (!policy.limitsFor(rule.id).enabled || (!all && rule.severity != "high")) {
            continue;
        }
        const QVariantList which{setToRead(database, rule.id, policy), all};
        const QStringList names =
            database.texts("SELECT name FROM known_findings INDEXED BY untold_findings WHERE is_untold AND rule = ? "
                           "AND (? OR is_news) AND seen_at >= ? ORDER BY 1",
                           which + QVariantList{since});
        if (!names.isEmpty()) {
            untold.append({rule, names});
            database.run("UPDATE known_findings INDEXED BY untold_findings SET is_untold = 0 WHERE is_untold AND rule "
                         "= ? AND (? OR is_news)",
                         which);
        }
    }
    return untold;
}

} // namespace tw
