#pragma once

#include "services/audit/savedquestion.h"

#include <QDate>
#include <QHash>
#include <QMap>
#include <QStringList>

#include <optional>

namespace tw {

/// What a team has agreed to look away from, and where its thresholds lie. See docs/audits.md for the file.
struct Policy {
    struct Limits {
        bool enabled = true;
        int days = 90;
        /// From this many workbooks on, a data source is popular.
        int popularWorkbooks = 5;
        /// From this many members on, a group is large.
        int largeGroup = 100;
        QStringList exemptTags;
        /// By id or path, each with all below it.
        QStringList exemptProjects;

        /// Workbooks that have been archived count as stale too. No policy file sets this.
        bool includesArchived = false;

        /// The first of them that exempts an item, however its case and accents are typed. Empty if none does.
        QString exemptTagAmong(const QStringList& tags) const;
    };
    struct Exception {
        QString rule;
        QString id;
        QString reason;
        /// The last day on which it holds.
        QDate expires;
    };

    Limits limitsFor(const QString& rule) const { return byRule.value(rule, usual); }
    void setDays(int days);

    Limits usual;
    QHash<QString, Limits> byRule;
    QList<Exception> exceptions;
    /// By name.
    QMap<QString, SavedQuestion> questions;
};

/// With no path, the usual one. Throws Fault::BadInput, naming what is wrong and where.
Policy readPolicy(const QString& path);
Policy parsePolicy(const QByteArray& bytes);
/// What a person changes in a policy. All else stays as the file has it by then.
struct PolicyEdit {
    std::optional<int> days;
    std::optional<int> popularWorkbooks;
    std::optional<QStringList> exemptTags;
    std::optional<QStringList> exemptProjects;
    // By rule. With 0 days, a rule has the usual number again.
    QMap<QString, bool> enabled;
    QMap<QString, int> ruleDays;
    QList<Policy::Exception> withdrawn;

    bool isEmpty() const {
        return !days && !popularWorkbooks && !exemptTags && !exemptProjects && enabled.isEmpty() &&
               ruleDays.isEmpty() && withdrawn.isEmpty();
    }
};
/// Makes the file if it is missing.
void editPolicy(const QString& path, const PolicyEdit& edit);
/// Makes the file if it is missing, and replaces exceptions for the same rule and item.
void addExceptions(const QString& path, const QList<Policy::Exception>& exceptions);

/// Makes the file if it is missing, and replaces a question of the same name.
void saveQuestion(const QString& path, const SavedQuestion& question);
/// With the exceptions and limits of its rule. Throws Fault::BadInput if the file has no such question.
void removeQuestion(const QString& path, const QString& name);

} // namespace tw
