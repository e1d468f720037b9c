#include "services/audit/use.h"

#include "services/core/text.h"

namespace tw {
namespace {

using UseVerdict = Use::Verdict;

} // namespace

UseJudge::UseJudge(Inspection& site)
    : m_days(site.limits().days), m_cutoff(site.cutoffBy(Kind::Usage)),
      m_usageIsSound(site.canRelyOn({Kind::Usage}) ||
                     statusOf(site.database(), stream(Kind::Usage)).state == StreamState::Partial),
      m_knowsWhoRelies(site.canRelyOn({Kind::Subscription, Kind::DataAlert, Kind::CustomView, Kind::View})),
      m_viewCounts(viewCountHistories(site.database())), m_usage(loadUsage(site.database())) {
    for (const QString& id : site.database().texts(R"(
        SELECT coalesce(v.workbook_id, s.content_id) FROM subscriptions_rows s LEFT JOIN views_rows v ON v.id = s.content_id
        WHERE s.suspended IS NOT 1
        UNION SELECT v.workbook_id FROM data_alerts_rows a JOIN views_rows v ON v.id = a.view_id WHERE a.suspended IS NOT 1
        UNION SELECT coalesce(c.workbook_id, v.workbook_id) FROM custom_views_rows c LEFT JOIN views_rows v ON v.id = c.view_id
        WHERE c.created_at >= ?1 OR c.last_accessed_at >= ?1)",
                                                   {m_cutoff})) {
        m_reliedOn << id;
    }
}

Use UseJudge::of(const AuditedItem& item) {
    if (m_reliedOn.contains(item.id) || item.createdAt >= m_cutoff) {
        return {UseVerdict::Used};
    }
    Use use = m_viewCounts.contains(item.id) ? byViewCounts(m_viewCounts[item.id]) : byUsage(item);
    if (use.verdict == UseVerdict::Unused && item.createdAt.isEmpty()) {
        return {UseVerdict::Unknown, Tr::tr("Its creation date is not known.")};
    }
    if (use.verdict == UseVerdict::Unused && item.kind == Kind::Workbook && !m_knowsWhoRelies) {
        return {UseVerdict::Unknown,
                Tr::tr("It was not opened, but it may have a subscription, an alert or a custom view.")};
    }
    return use;
}

Use UseJudge::byUsage(const AuditedItem& item) {
    const ItemUsage usage = m_usage.value(item.id);
    const QString& last = usage.lastUsedAt;
    Use use{UseVerdict::Unknown, Tr::tr("There is no usage data for it.")};
    if (!last.isEmpty()) {
        use = {last >= m_cutoff ? UseVerdict::Used : UseVerdict::Unused, Tr::tr("Last used on %1.").arg(last.left(10))};
    } else if (usage.neverUsed) {
        use = {UseVerdict::Unused, Tr::tr("Never used since it was created on %1.").arg(item.createdAt.left(10))};
    } else if (usage.isCounted) {
        use = byWindows(usage);
    }
    return use.verdict == UseVerdict::Unused && !m_usageIsSound
               ? Use{UseVerdict::Unknown, Tr::tr("Its usage data could not be brought up to date.")}
               : use;
}

Use UseJudge::byViewCounts(const ViewCountHistory& history) const {
    const QString since = history.sameSince.left(10);
    if (parseTime(history.sameSince).addDays(m_days) <= parseTime(history.readAt)) {
        return {UseVerdict::Unused, Tr::tr("Its view counts have not grown since %1.").arg(since)};
    }
    return history.hasChanged ? Use{UseVerdict::Used}
                              : Use{UseVerdict::Unknown, Tr::tr("This server has no usage statistics, and Tabwarden "
                                                                "has tracked the item's view counts only since %1.")
                                                             .arg(since)};
}

Use UseJudge::byWindows(const ItemUsage& usage) const {
    Use use{UseVerdict::Unknown, Tr::tr("Tableau counts use only over the last 14, 30, 90 and 365 days, and those "
                                        "counts do not show whether it was used within the policy's period.")};
    for (size_t index = 0; index < ItemUsage::windows.size(); ++index) {
        const int window = ItemUsage::windows[index];
        const std::optional<bool> isUsed = usage.usedWithin[index];
        if (isUsed == true) {
            return window <= m_days ? Use{UseVerdict::Used} : use;
        }
        if (window >= m_days && (isUsed.has_value() || usage.viewsSayNever)) {
            use = {UseVerdict::Unused, Tr::tr("Not used in the last %1 days.").arg(window)};
        }
    }
    return usage.viewsSayNever && !usage.hasAnyHit
               ? Use{UseVerdict::Unused, Tr::tr("None of its views was ever opened.")}
               : use;
}

} // namespace tw
