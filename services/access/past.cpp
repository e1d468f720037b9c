#include "services/access/past.h"

#include "services/cache/query.h"

namespace tw {
namespace {

/// What a row held at the point that is asked about.
struct PastRow {
    Kind kind{};
    QString parentId;
    QString id;
    bool existed = false;
    QJsonObject values;

    QString text(Field<QString> key) const { return values[QString(key)].toString(); }
    QStringList texts(Field<QStringList> key) const { return values[QString(key)].toVariant().toStringList(); }
};

QList<PastRow> pastRows(Database& database, qint64 mark) {
    QList<PastRow> rows;
    database.each("SELECT kind, parent_id, id, was, min(n) FROM access_history WHERE n > ? GROUP BY 1, 2, 3", {mark},
                  [&rows](const QString& kind, const QString& parentId, const QString& id, const QString& was, qint64) {
                      rows.append({findKind(kind)->kind, parentId, id, !was.isEmpty(),
                                   QJsonDocument::fromJson(was.toUtf8()).object()});
                  });
    return rows;
}

class Rewinder {
public:
    Rewinder(Database& database, const AccessModel& now) : m_database(database), m_now(now), m_model(now) {
        for (const AccessModel::Item& item : now.items) {
            if (item.kind == Kind::Project) {
                m_projects[item.id] = now.tree().project(item.id);
            }
        }
    }

    PastAccess run(const QList<PastRow>& rows) {
        for (const PastRow& row : rows) {
            if (row.parentId.isEmpty() && row.existed) {
                putBack(row);
            } else if (row.parentId.isEmpty()) {
                m_newcomers << row.id;
            }
        }
        m_model.setProjects(ProjectTree(m_projects.values()));
        putBackRulesOfDeletedGroups();
        for (const PastRow& row : rows) {
            if (row.kind == Kind::GroupUser) {
                putBackMember(row);
            } else if (row.kind == Kind::Permission) {
                putBackRule(row);
            }
        }
        for (const auto& [holder, rules] : m_rules.asKeyValueRange()) {
            // The cache keeps the rules of a deleted group until each item is read again.
            rules.removeIf([this](const Rules::iterator& rule) {
                const QString& id = rule.key().granteeId;
                return rule.key().granteeKind != "user" && !m_model.groups.contains(id) &&
                       !m_model.groupSets.contains(id);
            });
            if (m_wasKnown.value(holder, m_now.rules.contains(holder))) {
                m_model.rules[holder] = std::make_shared<Rules>(rules);
            } else {
                m_model.rules.remove(holder);
            }
        }
        return {m_model, m_newcomers};
    }

private:
    void putBack(const PastRow& row) {
        if (row.kind == Kind::User && m_model.userIndex(row.id) >= 0) {
            m_model.users[m_model.userIndex(row.id)].role = row.text(field::siteRole);
        } else if (row.kind == Kind::Group && !m_model.groups.contains(row.id)) {
            m_model.groups[row.id] = {row.text(field::name), UserSet(m_model.users.size()), false};
            m_deletedGrantees << row.id;
        } else if (row.kind == Kind::GroupSet) {
            m_deletedGrantees << (m_model.groupSets.contains(row.id) ? QStringList() : QStringList{row.id});
            m_model.groupSets[row.id] = {row.text(field::name), row.texts(field::groupIds)};
        } else if (row.kind == Kind::Project) {
            Record& project = m_projects[row.id] = Record({Kind::Project, row.id}, row.text(field::name));
            for (const Field<QString> key : {field::parentProjectId, field::ownerId, field::contentPermissions}) {
                project.set(key, row.text(key));
            }
        } else if (contentKinds.contains(row.kind) && m_model.find(row.id) != nullptr) {
            AccessModel::Item item = *m_model.find(row.id);
            const QJsonValue tabs = row.values[QString(field::showTabs)];
            item.parent = row.text(field::projectId);
            item.owner = row.text(field::ownerId);
            item.showTabs = tabs.isDouble() ? std::optional(tabs.toInt() != 0) : std::nullopt;
            m_model.addItem(item);
        }
    }

    void putBackMember(const PastRow& row) {
        const auto group = m_model.groups.find(row.parentId);
        if (group == m_model.groups.end() || group->isAllUsers) {
            return;
        }
        if (row.id.isEmpty()) {
            group->complete = row.existed;
        } else if (const qsizetype user = m_model.userIndex(row.id); user >= 0) {
            group->members.set(user, row.existed);
        }
    }

    void putBackRule(const PastRow& row) {
        Rules& rules = rulesOf(row.parentId);
        if (row.id.isEmpty()) {
            m_wasKnown[row.parentId] = row.existed;
            return;
        }
        rules.removeIf([&row](const Rules::iterator& rule) { return rule.key().rowId() == row.id; });
        addRule(rules, row.id, row.texts(field::allowed), row.texts(field::denied));
    }

    /// The current model leaves out the rules of deleted groups, though the cache may still have them.
    void putBackRulesOfDeletedGroups() {
        m_database.each("SELECT parent_id, id, allowed, denied FROM permissions_rows WHERE grantee_id IN (SELECT value "
                        "FROM json_each(?))",
                        {m_deletedGrantees},
                        [this](const QString& holder, const QString& rowId, const QStringList& allowed,
                               const QStringList& denied) { addRule(rulesOf(holder), rowId, allowed, denied); });
    }

    static void addRule(Rules& rules, const QString& rowId, const QStringList& allowed, const QStringList& denied) {
        for (const QString& capability : allowed + denied) {
            rules[RuleKey::of(rowId, capability)] = allowed.contains(capability) ? "Allow" : "Deny";
        }
    }

    Rules& rulesOf(const QString& holder) {
        if (const std::shared_ptr<const Rules> held = m_now.rules.value(holder); held && !m_rules.contains(holder)) {
            m_rules[holder] = *held;
        }
        return m_rules[holder];
    }

    Database& m_database;
    const AccessModel& m_now;
    AccessModel m_model;
    QSet<QString> m_newcomers;
    QStringList m_deletedGrantees;
    QHash<QString, Record> m_projects;
    /// By holder, the lists that differ from today's.
    QHash<QString, Rules> m_rules;
    QHash<QString, bool> m_wasKnown;
};

} // namespace

PastAccess accessAt(Database& database, const AccessModel& now, qint64 mark) {
    return Rewinder(database, now).run(pastRows(database, mark));
}

} // namespace tw
