#include "services/reviews/priorities.h"

#include "services/access/capabilities.h"
#include "services/audit/audit.h"
#include "services/core/text.h"

#include <QUuid>

namespace tw {
namespace {

QString riskOfLine(const AccessModel& model, const ReviewLine& line, int largeGroup) {
    const qsizetype user = model.userIndex(line.grantee.id);
    const bool isWide = model.groups.value(line.grantee.id).isAllUsers ||
                        (user >= 0 && model.users[user].role == "Guest") || line.people.value_or(0) >= largeGroup;
    if (isWide || line.capabilities.contains("ViewUnderlyingData") || line.capabilities.contains("ExportXml")) {
        return "high";
    }
    return line.people ? "low" : QString();
}

void addLastUse(Database& database, const AccessModel& model, const Policy& policy, QList<ReviewLine>& lines) {
    QHash<QString, QString> lastUse;
    database.each("SELECT id, last_accessed_at FROM usage_rows WHERE last_accessed_at != ''", {},
                  [&lastUse](const QString& id, const QString& at) { lastUse[id] = at; });
    Policy::Limits limits{.days = policy.limitsFor("stale").days, .includesArchived = true};
    // The audit also knows of the workbooks that were never opened.
    QSet<QString> stale;
    const AuditResult audit = runAudits(database, {.usual = limits}, {"stale"}).first();
    for (const Finding& finding : audit.findings) {
        stale << finding.item.id;
    }
    const QString cutoff = isoTime(QDateTime::currentDateTimeUtc().addDays(-limits.days));
    for (ReviewLine& line : lines) {
        line.lastUsedAt = lastUse.value(line.item.id);
        if (!line.lastUsedAt.isEmpty()) {
            line.isUnused = line.lastUsedAt < cutoff;
        } else if (stale.contains(model.publishedAs(*model.find(line.item.id))->id)) {
            line.isUnused = true;
        }
    }
}

void groupByGrantee(QList<ReviewLine>& lines) {
    using Urgency = std::array<bool, 3>;
    const auto urgencyOf = [](const ReviewLine& line) {
        return Urgency{line.isRisky(), line.isNew == true, line.isUnused == true};
    };
    QHash<QString, Urgency> ofGrantee;
    for (const ReviewLine& line : std::as_const(lines)) {
        Urgency& all = ofGrantee[line.grantee.id];
        std::ranges::transform(all, urgencyOf(line), all.begin(), std::logical_or());
    }
    QList<std::tuple<Urgency, qint64, QString, QString, Urgency, qsizetype>> order;
    const auto first = [](Urgency urgency) { return Urgency{!urgency[0], !urgency[1], !urgency[2]}; };
    for (const ReviewLine& line : std::as_const(lines)) {
        order.append({first(ofGrantee[line.grantee.id]), -line.people.value_or(0), line.granteeName.toCaseFolded(),
                      line.grantee.id, first(urgencyOf(line)), order.size()});
    }
    std::ranges::sort(order);
    const QList<ReviewLine> unsorted = std::exchange(lines, {});
    for (const auto& place : std::as_const(order)) {
        lines << unsorted[std::get<5>(place)];
    }
}

void findRepeats(QList<ReviewLine>& lines) {
    QHash<QString, const ReviewLine*> defaults;
    for (const ReviewLine& line : lines) {
        if (line.scope != ownScope) {
            defaults[line.subject()] = &line;
        }
    }
    for (ReviewLine& line : lines) {
        const Kind kind = line.item.kind();
        const QString scope = kind == Kind::VirtualConnection ? virtualScope : defaultScope(kind);
        const ReviewLine* model = defaults.value(ReviewLine::subjectOf(line.projectId, scope, line.grantee.id));
        if (model == nullptr) {
            continue;
        }
        QStringList expected = model->capabilities;
        expected.removeIf(
            [kind](const QString& name) { return kind == Kind::View && findCapability(kind, name) == nullptr; });
        if (line.capabilities == expected || line.capabilities == model->capabilities) {
            line.repeats = model->key;
        }
    }
}

} // namespace

QList<ReviewLine> prioritised(Database& database, const AccessModel& model, const Policy& policy, bool knowsUse,
                              QList<ReviewLine> lines) {
    const int largeGroup = policy.limitsFor("open-data").largeGroup;
    const QHash<QString, QString> owners = projectOwnerLabels(database);
    for (ReviewLine& line : lines) {
        line.owner = owners.value(model.tree().project(line.projectId)[field::ownerId]);
        line.risk = riskOfLine(model, line, largeGroup);
    }
    if (knowsUse) {
        addLastUse(database, model, policy, lines);
    }
    groupByGrantee(lines);
    // The letter keeps a spreadsheet from taking a key for a number.
    const QString prefix = 'r' + QUuid::createUuid().toString(QUuid::Id128).left(8) + '-';
    for (qsizetype index = 0; index < lines.size(); ++index) {
        lines[index].key = prefix + QString::number(index + 1);
    }
    findRepeats(lines);
    return lines;
}

} // namespace tw
