#pragma once

#include "services/audit/inspection.h"
#include "services/cache/viewcounts.h"

namespace tw {

struct Use {
    enum class Verdict { Used, Unused, Unknown };

    Verdict verdict = Verdict::Unknown;
    QString evidence;
};

/// Decides whether workbooks and data sources were used within the period (`Limits::days`) of the rule that is running.
class UseJudge {
public:
    explicit UseJudge(Inspection& site);

    /// An item that was created within the period counts as used. So does a workbook with an active subscription or
    /// alert, or with a custom view that was created or opened within the period.
    Use of(const AuditedItem& item);

private:
    Use byUsage(const AuditedItem& item);
    Use byWindows(const ItemUsage& usage) const;
    Use byViewCounts(const ViewCountHistory& history) const;

    int m_days;
    QString m_cutoff;
    bool m_usageIsSound;
    bool m_knowsWhoRelies;
    QSet<QString> m_reliedOn;
    QHash<QString, ViewCountHistory> m_viewCounts;
    QHash<QString, ItemUsage> m_usage;
};

} // namespace tw
