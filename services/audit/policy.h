#pragma once

#include "services/audit/savedquestion.h"
#include "services/stewardship/classes.h"

#include <QDate>
#include <QHash>
#include <QMap>
#include <QStringList>

#include <optional>

namespace tw {

/// A team's audit settings: thresholds, exemptions, accepted findings and saved questions. See docs/audits.md for the
/// file format.
struct Policy {
    struct Limits {
        bool enabled = true;
        int days = 90;
        /// A data source is popular if at least this many workbooks read it.
        int popularWorkbooks = 5;
        /// A group is large if it has at least this many members.
        int largeGroup = 100;
        QStringList exemptTags;
        /// Projects, by id or path. Each is exempt together with everything below it.
        QStringList exemptProjects;

        /// Workbooks that have been archived count as stale too. No policy file sets this.
        bool includesArchived = false;

        /// The first of `tags` that exempts an item, however its case and accents are typed. Empty if none does.
        QString exemptTagAmong(const QStringList& tags) const;
    };
    struct Exception {
        QString rule;
        QString id;
        QString reason;
        /// The last day on which the exception applies.
        QDate expires;
    };

    Limits limitsFor(const QString& rule) const { return byRule.value(rule, usual); }
    void setDays(int days);

    Limits usual;
    QHash<QString, Limits> byRule;
    QList<Exception> exceptions;
    /// The saved questions, by name.
    QMap<QString, SavedQuestion> questions;
    SensitiveClasses sensitive = usualSensitiveClasses();
};

/// With no path, returns the default policy. Throws Fault::BadInput, naming what is wrong and where.
Policy readPolicy(const QString& path);
Policy parsePolicy(const QByteArray& bytes);
/// The changes that a user makes to a policy. Everything else stays as the file has it when the edit is saved.
struct PolicyEdit {
    std::optional<int> days;
    std::optional<int> popularWorkbooks;
    std::optional<QStringList> exemptTags;
    std::optional<QStringList> exemptProjects;
    // By audit rule. 0 in `ruleDays` returns a rule to the policy's general number of days.
    QMap<QString, bool> enabled;
    QMap<QString, int> ruleDays;
    QList<Policy::Exception> withdrawn;
    /// The classes of sensitive data that are to have these patterns. A class with no pattern is removed.
    SensitiveClasses classes;

    bool isEmpty() const {
        return !days && !popularWorkbooks && !exemptTags && !exemptProjects && enabled.isEmpty() &&
               ruleDays.isEmpty() && withdrawn.isEmpty() && classes.isEmpty();
    }
};
/// Applies the edit to the policy file, creating the file if it is missing.
void editPolicy(const QString& path, const PolicyEdit& edit);
/// Adds the exceptions, replacing any for the same rule and item. Creates the file if it is missing.
void addExceptions(const QString& path, const QList<Policy::Exception>& exceptions);

/// Adds the question, replacing any of the same name. Creates the file if it is missing.
void saveQuestion(const QString& path, const SavedQuestion& question);
/// Removes the question, with the exceptions and limits of its audit rule. Throws Fault::BadInput if the file has no
/// such question.
void removeQuestion(const QString& path, const QString& name);

} // namespace tw
