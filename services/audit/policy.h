#pragma once

#include <QDate>
#include <QHash>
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
        QStringList exemptTags;
        /// By id or path, each with all below it.
        QStringList exemptProjects;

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
};

/// With no path, the usual one. Throws Fault::BadInput, naming what is wrong and where.
Policy readPolicy(const QString& path);
Policy parsePolicy(const QByteArray& bytes);
/// Makes the file if it is missing, and replaces exceptions for the same rule and item.
void addExceptions(const QString& path, const QList<Policy::Exception>& exceptions);

} // namespace tw
