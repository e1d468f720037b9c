#include "services/core/text.h"
#include "services/domain/descriptions.h"

// clang-format off
namespace tw {

QList<Stream> ruleStreams() {
    const Kinds holders{Kind::Project, Kind::Workbook, Kind::Datasource, Kind::Flow, Kind::View, Kind::VirtualConnection};
    const Kinds grantees{Kind::Group, Kind::User, Kind::GroupSet};
    const auto listed = [](const char* word, const char* column) {
        return QString("coalesce((SELECT '%1 ' || group_concat(value, ', ') || '. ' FROM json_each(t.%2)), '')")
            .arg(word, column);
    };
    return {{
        .kind = Kind::Permission,
        .singular = Tr::tr("Permission rule"), .plural = Tr::tr("Permission rules"), .icon = "shield-lock",
        .fetcher = Fetcher::Rules, .needs = holders, .parentStamp = "updated_at", .runsLast = true,
        .columns = Columns().computed(field::id, "id", "t.id").internal()
            .computed(field::name, Tr::tr("User or group"),
                      "coalesce(" + nameOf(grantees, "t.grantee_id") + ", t.grantee_id) || "
                      "iif(t.scope = 'own', '', ' (default for ' || t.scope || ')')").links("grantee_id", grantees).shown()
            .reference("parent", Tr::tr("Item"), {}, holders).shown()
            .text(field::scope, Tr::tr("Scope")).as(Look::Word)
            .text(field::granteeKind, Tr::tr("User/group type")).as(Look::Word).hidden(field::granteeId)
            .texts(field::allowed, Tr::tr("Allowed")).as(Look::Capabilities).shown()
            .texts(field::denied, Tr::tr("Denied")).as(Look::Capabilities).shown()
            .computed(field::summary, "summary", "trim(" + listed("Allow", "allowed") + " || " + listed("Deny", "denied") + ')').internal()}};
}

} // namespace tw
