#include "services/access/accesschange.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"

#include <map>

namespace tw {
namespace {

/// "View, Filter; Full Data (1 of them)": what the most people get comes first.
QString listCapabilities(const QList<AccessChange::Tally>& tallies, qsizetype everybody) {
    std::map<qsizetype, QStringList, std::greater<>> byCount;
    for (const AccessChange::Tally& tally : tallies) {
        byCount[tally.users.size()] << tally.capability;
    }
    QStringList parts;
    for (const auto& [people, labels] : byCount) {
        const QString listed = labels.join(", ");
        parts << (people == everybody ? listed : Tr::tr("%1 (%L2 of them)").arg(listed).arg(people));
    }
    return parts.join("; ");
}

} // namespace

bool AccessChange::grantsMuch() const {
    static const QStringList weighty{capabilityLabel(Kind::Workbook, "ChangePermissions"),
                                     capabilityLabel(Kind::Workbook, "Write"),
                                     capabilityLabel(Kind::Workbook, "Delete"),
                                     capabilityLabel(Kind::Workbook, "ViewUnderlyingData"),
                                     capabilityLabel(Kind::Workbook, "ExportXml"),
                                     capabilityLabel(Kind::Project, "ProjectLeader")};
    return std::ranges::any_of(gained, [](const Tally& each) { return weighty.contains(each.capability); });
}

QString AccessChange::describeGains() const {
    return Tr::tr("%Ln person(s) gain(s) access: %1.", nullptr, int(gainsAny.size()))
        .arg(listCapabilities(gained, gainsAny.size()));
}

QString AccessChange::describeLosses() const {
    return Tr::tr("%Ln person(s) lose(s) access: %1.", nullptr, int(losesAny.size()))
        .arg(listCapabilities(lost, losesAny.size()));
}

QString AccessChange::describe() const {
    if (isEmpty()) {
        return unsure ? Tr::tr("It is not known who gains or loses access. Sync permissions to find out.")
                      : Tr::tr("Nobody gains or loses access.");
    }
    QStringList sentences;
    if (!gainsAny.isEmpty()) {
        sentences << describeGains();
    } else if (!unsure) {
        sentences << Tr::tr("Nobody gains access.");
    }
    if (!losesAny.isEmpty()) {
        sentences << describeLosses();
    } else if (!unsure) {
        sentences << Tr::tr("Nobody loses access.");
    }
    if (unsure) {
        sentences << Tr::tr("More people may be affected, because some permissions have not been read.");
    }
    return sentences.join(' ');
}

} // namespace tw
