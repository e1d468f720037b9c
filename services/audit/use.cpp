#include "services/audit/use.h"

#include "services/core/text.h"

namespace tw {
namespace {

using UseVerdict = Use::Verdict;

} // namespace

UseJudge::UseJudge(Inspection& site)
    : m_site(site), m_days(site.limits().days), m_cutoff(site.cutoffBy(Kind::Usage)),
      m_usageIsSound(site.canRelyOn({Kind::Usage}) ||
                     statusOf(site.database(), stream(Kind::Usage)).state == StreamState::Partial),
      m_knowsSubscriptions(site.canRelyOn({Kind::Subscription, Kind::View})) {
    for (const QString& id :
         site.database().texts("SELECT coalesce(v.workbook_id, s.content_id) FROM subscriptions_rows s LEFT JOIN "
                               "views_rows v ON v.id = s.content_id WHERE s.suspended IS NOT 1")) {
        m_sent << id;
    }
}

Use UseJudge::of(const Record& item) {
    if (m_sent.contains(item.id()) || item[field::createdAt] >= m_cutoff) {
        return {UseVerdict::Used};
    }
    Use use = byUsage(item);
    if (use.verdict == UseVerdict::Unused && item[field::createdAt].isEmpty()) {
        return {UseVerdict::Unknown, Tr::tr("Its age is not known.")};
    }
    if (use.verdict == UseVerdict::Unused && item.kind() == Kind::Workbook && !m_knowsSubscriptions) {
        return {UseVerdict::Unknown, Tr::tr("It was not opened, but a subscription may send it.")};
    }
    return use;
}

Use UseJudge::byUsage(const Record& item) {
    const Record usage = m_site.find(Kind::Usage, item.id());
    const QString last = usage[field::lastAccessedAt];
    Use use{UseVerdict::Unknown, Tr::tr("There is no usage data for it.")};
    if (!last.isEmpty()) {
        use = {last >= m_cutoff ? UseVerdict::Used : UseVerdict::Unused, Tr::tr("Last used on %1.").arg(last.left(10))};
    } else if (usage.value(field::neverUsed).toBool()) {
        use = {UseVerdict::Unused,
               Tr::tr("Never used since it was created on %1.").arg(item[field::createdAt].left(10))};
    } else if (usage[field::source] == "usage_stats") {
        use = byWindows(item, usage);
    }
    return use.verdict == UseVerdict::Unused && !m_usageIsSound
               ? Use{UseVerdict::Unknown, Tr::tr("Its usage data could not be brought up to date.")}
               : use;
}

Use UseJudge::byWindows(const Record& item, const Record& usage) const {
    const bool viewsSayNever =
        !item.value(field::totalViewCount).isNull() && item.value(field::totalViewCount).toLongLong() == 0 &&
        m_site.database()
            .value("SELECT 1 FROM views_rows WHERE workbook_id = ? AND total_view_count IS NULL", {item.id()})
            .isNull();
    Use use{UseVerdict::Unknown, Tr::tr("Tableau's windows of 14, 30, 90 and 365 days cannot place its last use.")};
    for (const int window : {14, 30, 90, 365}) {
        const QVariant hits = usage.value(QString("hits_%1_days").arg(window));
        if (hits.toLongLong() > 0) {
            return window <= m_days ? Use{UseVerdict::Used} : use;
        }
        if (window >= m_days && (!hits.isNull() || viewsSayNever)) {
            use = {UseVerdict::Unused, Tr::tr("Not used in the last %1 days.").arg(window)};
        }
    }
    return viewsSayNever && usage.value(field::hitsTotal).toLongLong() == 0
               ? Use{UseVerdict::Unused, Tr::tr("None of its views was ever opened.")}
               : use;
}

} // namespace tw
