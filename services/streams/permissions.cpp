#include "services/core/text.h"
#include "services/streams/descriptions.h"

// clang-format off
namespace tw {

QList<Stream> ruleStreams() {
    const QStringList holders{"projects", "workbooks", "datasources", "flows", "views"};
    const QStringList grantees{"groups", "users", "group_sets"};
    const auto listed = [](const char* word, const char* column) {
        return QString("coalesce((SELECT '%1 ' || group_concat(value, ', ') || '. ' FROM json_each(t.%2)), '')")
            .arg(word, column);
    };
    return {{
        .name = "permissions", .kind = "permission",
        .singular = Tr::tr("Permission rule"), .plural = Tr::tr("Permission rules"), .icon = "shield-lock",
        .fetcher = Fetcher::Rules, .needs = holders, .parentStamp = "updated_at", .runsLast = true,
        .columns = Columns().hidden("id")
            .computed("name", Tr::tr("Grantee"), "coalesce(" + nameOf(grantees, "t.grantee_id") + ", t.grantee_id) || "
                      "iif(t.scope = 'own', '', ' (default for ' || t.scope || ')')").links("grantee_id", grantees).shown()
            .reference("parent", Tr::tr("On"), {}, holders).shown()
            .text("scope", Tr::tr("Scope"))
            .text("grantee_kind", Tr::tr("Grantee kind")).hidden("grantee_id")
            .texts("allowed", Tr::tr("Allowed")).shown()
            .texts("denied", Tr::tr("Denied")).shown()
            .computed("summary", "summary", "trim(" + listed("Allow", "allowed") + " || " + listed("Deny", "denied") + ')').internal()
            .list()}};
}

} // namespace tw
