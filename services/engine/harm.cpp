#include "services/engine/harm.h"

#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {

const Harms& allHarms() {
    static const Harms all{Harm::LostRowSecurity, Harm::LostViews,   Harm::OtherDatabase,
                           Harm::MissingFields,   Harm::LostConnect, Harm::LostPassword};
    return all;
}

QString harmName(Harm harm) {
    return QStringList{"lost-row-security", "lost-views",   "other-database",
                       "missing-fields",    "lost-connect", "lost-password"}[int(harm)];
}

QString harmLabel(Harm harm) {
    return QStringList{Tr::tr("Allow row-level security to be removed"),
                       Tr::tr("Allow views that people rely on to be deleted"),
                       Tr::tr("Allow a change of database or account"),
                       Tr::tr("Allow sheets to break because a field is missing"),
                       Tr::tr("Allow viewers to lose access to the data"),
                       Tr::tr("Allow embedded passwords to be dropped")}[int(harm)];
}

Harm parseHarm(const QString& text) {
    QStringList names;
    std::ranges::transform(allHarms(), std::back_inserter(names), harmName);
    const qsizetype index = names.indexOf(text.trimmed().toLower().replace('_', '-'));
    if (index < 0) {
        throw Error(
            Fault::BadInput,
            Tr::tr("--allow does not know the risk %1. Give one of these: %2.").arg(inQuotes(text), names.join(", ")));
    }
    return allHarms()[index];
}

void Hazard::code(Codec& codec) {
    codec("harm", harm);
    codec("text", text);
    codec("averted_by", avertedBy);
}

} // namespace tw
