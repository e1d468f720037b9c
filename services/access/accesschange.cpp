#include "services/access/accesschange.h"

#include "services/core/text.h"

#include <map>

namespace tw {
namespace {

/// "View, Filter; Full Data (1 of them)": what the most people get comes first.
QString listCapabilities(const QList<AccessChange::Tally>& tallies, qsizetype everybody) {
    std::map<qsizetype, QStringList, std::greater<>> byCount;
    for (const AccessChange::Tally& tally : tallies) {
        byCount[tally.people] << tally.capability;
    }
    QStringList parts;
    for (const auto& [people, labels] : byCount) {
        const QString listed = labels.join(", ");
        parts << (people == everybody ? listed : Tr::tr("%1 (%L2 of them)").arg(listed).arg(people));
    }
    return parts.join("; ");
}

} // namespace

QString AccessChange::describe() const {
    if (isEmpty()) {
        return unsure ? Tr::tr("Who gains or loses access is not known: sync permissions.")
                      : Tr::tr("Nobody gains or loses access.");
    }
    QStringList sentences;
    if (!gainsAny.isEmpty()) {
        sentences << Tr::tr("%1 access: %2.")
                         .arg(countOf(gainsAny.size(), Tr::tr("person gains"), Tr::tr("people gain")),
                              listCapabilities(gained, gainsAny.size()));
    } else if (!unsure) {
        sentences << Tr::tr("Nobody gains access.");
    }
    if (!losesAny.isEmpty()) {
        sentences << Tr::tr("%1 access: %2.")
                         .arg(countOf(losesAny.size(), Tr::tr("person loses"), Tr::tr("people lose")),
                              listCapabilities(lost, losesAny.size()));
    } else if (!unsure) {
        sentences << Tr::tr("Nobody loses access.");
    }
    if (unsure) {
        sentences << Tr::tr("There may be more: some rules have not been read.");
    }
    return sentences.join(' ');
}

} // namespace tw
