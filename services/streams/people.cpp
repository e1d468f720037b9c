#include "services/streams/descriptions.h"

// clang-format off
namespace tw {
namespace {

Stream users() {
    return {
        .name = "users", .kind = "user", .singular = Tr::tr("User"), .plural = Tr::tr("Users"), .icon = "person",
        .path = "/users", .element = {"users", "user"},
        // The default set can leave out lastLogin, and _all_ takes a slow single-sign-on path.
        .fields = "_default_,fullName,email,lastLogin", .sort = "name:asc",
        .readableById = true, .searchSlot = 1,
        .columns = Columns().idAndName()
            .text("full_name", Tr::tr("Full name"), "fullName").shown().searched().sticky()
            .text("email", Tr::tr("Email"), "email").searched().sticky()
            .text("site_role", Tr::tr("Site role"), "siteRole").shown()
            .time("last_login", Tr::tr("Last sign-in"), "lastLogin").shown().sticky().quiet()
            .text("auth_setting", Tr::tr("Authentication"), "authSetting").sticky()
            .text("domain", Tr::tr("Domain"), "domain/name").sticky()
            .text("locale", Tr::tr("Locale"), "locale").sticky()
            .text("language", Tr::tr("Language"), "language").sticky()
            .hidden("external_auth_user_id", "externalAuthUserId").sticky()
            .hidden("idp_configuration_id", "idpConfigurationId").sticky()
            .list()};
}

Stream groups() {
    return {
        .name = "groups", .kind = "group", .singular = Tr::tr("Group"), .plural = Tr::tr("Groups"), .icon = "people",
        .path = "/groups", .element = {"groups", "group"}, .fields = "_all_", .sort = "name:asc", .searchSlot = 2,
        .columns = Columns().idAndName()
            .number("user_count", Tr::tr("Members"), "userCount").shown().sticky().quiet()
            .text("domain", Tr::tr("Domain"), "domain/name").shown()
            .text("minimum_site_role", Tr::tr("Minimum site role"), "minimumSiteRole|import/siteRole").shown()
            .text("grant_license_mode", Tr::tr("Grants licence"), "import/grantLicenseMode")
            .flag("external_user_enabled", Tr::tr("On-demand access"), "externalUserEnabled")
            .list()};
}

Stream groupUsers() {
    return {
        .name = "group_users", .kind = "group_user", .singular = Tr::tr("Group member"),
        .plural = Tr::tr("Group members"), .icon = "person-check",
        .fetcher = Fetcher::PerItem, .needs = {"groups"}, .path = "/users", .element = {"users", "user"},
        .parentStamp = "user_count", .alwaysRefetched = true,
        .columns = Columns().hidden("id", "id").text("name", Tr::tr("User name"), "name").shown().quiet()
            .hidden("parent_id")
            .computed("group_id", "group_id", "t.parent_id").internal()
            .computed("group_name", Tr::tr("Group"), nameOf({"groups"}, "t.parent_id")).links("group_id", {"groups"}).shown()
            .computed("user_id", "user_id", "t.id").internal()
            .computed("user_name", Tr::tr("User"), nameOf({"users"}, "t.id")).links("user_id", {"users"}).shown()
            .computed("site_role", Tr::tr("Site role"), lookup("users", "t.id", "o.site_role")).shown()
            .list()};
}

Stream groupSets() {
    return {
        .name = "group_sets", .kind = "group_set", .singular = Tr::tr("Group set"), .plural = Tr::tr("Group sets"),
        .icon = "intersect", .path = "/groupsets", .element = {"groupSets", "groupSet"},
        .readableById = true, .minorApiVersion = 22, .searchSlot = 3,
        .columns = Columns().idAndName()
            .number("group_count", Tr::tr("Group count"), "groupCount").quiet()
            .texts("group_ids", "group_ids", "group/id").internal().quiet()
            .texts("group_names", Tr::tr("Groups"), "group/name").shown()
            .list()};
}

} // namespace

QList<Stream> peopleStreams() {
    return {users(), groups(), groupUsers(), groupSets()};
}

} // namespace tw
