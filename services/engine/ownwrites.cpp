#include "services/engine/ownwrites.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace tw {

Successors::Successors(Database& database, const QString& afterPlanId) {
    database.each(R"(
        SELECT was, id, made_ids AS views FROM journal_facts
        WHERE status = 'done' AND id NOT NULL AND coalesce(was, views) NOT NULL AND plan_id IN (
            SELECT id FROM plans WHERE undoes NOT NULL AND rowid > coalesce((SELECT rowid FROM plans WHERE id = ?), 0))
        ORDER BY n)",
                  {afterPlanId}, [this](const QString& was, const QString& id, const QString& madeIds) {
                      if (!was.isEmpty()) {
                          m_next[of(was)] = id;
                      }
                      const QJsonObject views = QJsonDocument::fromJson(madeIds.toUtf8()).object();
                      for (auto view = views.begin(); view != views.end(); ++view) {
                          m_next[of(view.key())] = view.value().toString();
                      }
                  });
}

QString Successors::of(QString id) const {
    for (qsizetype hops = 0; hops < m_next.size() && m_next.contains(id); ++hops) {
        id = m_next[id];
    }
    return id;
}

QStringList Successors::formerIdsOf(const QString& id) const {
    QStringList ids{id};
    for (QString former = m_next.key(id); !former.isEmpty() && !ids.contains(former); former = m_next.key(former)) {
        ids << former;
    }
    return ids;
}

QString Successors::inJson(const QString& json) const {
    if (m_next.isEmpty()) {
        return json;
    }
    static const QRegularExpression luid(R"((?<=[" ])[0-9a-f-]{36}(?="))");
    QString replaced;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : luid.globalMatch(json)) {
        replaced += json.sliced(copied, match.capturedStart() - copied) + of(match.captured());
        copied = match.capturedEnd();
    }
    return replaced + json.sliced(copied);
}

QString currentIdOf(Database& database, const QString& id) {
    return Successors(database).of(id);
}

bool wasLeftByOwnStep(Database& database, const QString& id, const QString& updatedAt) {
    return !database
                .value("SELECT 1 FROM journal_facts WHERE id = ? AND status = 'done' AND left_at = ?", {id, updatedAt})
                .isNull();
}

} // namespace tw
