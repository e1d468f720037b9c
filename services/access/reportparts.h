#pragma once

#include "services/access/model.h"
#include "services/access/reports.h"
#include "services/access/verdict.h"
#include "services/core/text.h"

// Helpers that the access reports share. Only this folder uses them.
namespace tw::accessreport {

inline QString people(qint64 count, Subjects subjects = Subjects::Users) {
    return subjects == Subjects::Users ? Tr::tr("%Ln person(s)", nullptr, int(count))
                                       : Tr::tr("%Ln group(s)", nullptr, int(count));
}

/// Builds an access report: counts the answers, and adds the summary and the caveat.
class Review {
public:
    Review(Database& database, Columns columns, const QStringList& brief)
        : m_coverage(accessCoverage(database)), m_asOf(orNull(m_coverage.syncedAt)),
          m_report{{columns.time("as_of", Tr::tr("As of"))}, brief} {
        if (const Column* allowed = columns.find("allowed"); allowed != nullptr && allowed->type == Type::Boolean) {
            // A row with no verdict is no finding.
            m_report.findings = {{allowed->key, Comparison::IsNot}};
        }
    }

    void add(QVariantList row) { m_report.table.rows << std::move(row << m_asOf); }
    void count(Answer answer) { ++m_counts[int(answer)]; }
    qint64 allowed() const { return m_counts[int(Answer::Allowed)]; }

    Report finish(const QString& summary, const QStringList& notes = {}) {
        const qint64 unknown = m_counts[int(Answer::Unknown)];
        m_report.summary =
            joinSentences({summary, unknown > 0 ? Tr::tr("Access is unknown for %L1.").arg(unknown) : QString()});
        m_report.caveat = joinSentences(QStringList{m_coverage.caveat} + notes);
        m_report.incomplete = unknown > 0 || m_coverage.neverSynced;
        m_report.mayLackRows = !m_coverage.caveat.isEmpty();
        return m_report;
    }

private:
    Coverage m_coverage;
    QVariant m_asOf;
    Report m_report;
    std::array<qint64, 3> m_counts{};
};

/// The path of each item's project or workbook.
class Locations {
public:
    explicit Locations(const AccessModel& model) : m_model(model) {}

    QVariant of(const AccessModel::Item& item) {
        QVariant& path = m_paths[item.parent];
        if (const AccessModel::Item* parent = path.isNull() ? m_model.find(item.parent) : nullptr) {
            const QString above = parent->kind == Kind::Project ? QString() : of(*parent).toString();
            return m_paths[item.parent] = (above.isEmpty() ? above : above + '/') + m_model.nameOf(item.parent);
        }
        return path;
    }

private:
    const AccessModel& m_model;
    QHash<QString, QVariant> m_paths;
};

} // namespace tw::accessreport
