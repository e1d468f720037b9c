#include "services/domain/descriptions.h"

// clang-format off
namespace tw {
namespace {

Stream users() {
    return {
        .kind = Kind::User, .singular = Tr::tr("User"), .plural = Tr::tr("Users"), .icon = "person",
        .path = "/users", .element = {"users", "user"},
        // The default set can leave out lastLogin, and _all_ takes a slow single-sign-on path.
        .fields = "_default_,fullName,email,lastLogin", .sort = "name:asc",
        .readableById = true, .searchSlot = 1,
        .columns = Columns().idAndName()
            .text(field::fullName, Tr::tr("Full name"), "fullName").shown().searched().sticky()
            .text(field::email, Tr::tr("Email"), "email").searched().sticky()
            .text(field::siteRole, Tr::tr("Site role"), "siteRole").as(Look::Role).shown()
            .time(field::lastLogin, Tr::tr("Last sign-in"), "lastLogin").shown().sticky().quiet()
            .text(field::authSetting, Tr::tr("Authentication"), "authSetting").sticky()
            .text(field::domain, Tr::tr("Domain"), "domain/name").sticky()
            .text("locale", Tr::tr("Locale"), "locale").sticky()
            .text("language", Tr::tr("Language"), "language").sticky()
            .hidden("external_auth_user_id", "externalAuthUserId").sticky()
            .hidden("idp_configuration_id", "idpConfigurationId").sticky()};
}

Stream groups() {
    return {
        .kind = Kind::Group, .singular = Tr::tr("Group"), .plural = Tr::tr("Groups"), .icon = "people",
        .path = "/groups", .element = {"groups", "group"}, .fields = "_all_", .sort = "name:asc", .searchSlot = 2,
        .columns = Columns().idAndName()
            .number(field::userCount, Tr::tr("Members"), "userCount").shown().sticky().quiet()
            .text(field::domain, Tr::tr("Domain"), "domain/name").shown()
            .text(field::minimumSiteRole, Tr::tr("Minimum site role"), "minimumSiteRole|import/siteRole").as(Look::Role).shown()
            .text(field::grantLicenseMode, Tr::tr("Grants licence"), "import/grantLicenseMode")
            .flag(field::externalUserEnabled, Tr::tr("On-demand access"), "externalUserEnabled")};
}

Stream groupUsers() {
    return {
        .kind = Kind::GroupUser, .singular = Tr::tr("Group member"),
        .plural = Tr::tr("Group members"), .icon = "person-check",
        .fetcher = Fetcher::PerItem, .needs = {Kind::Group}, .path = "/users", .element = {"users", "user"},
        .parentStamp = "user_count", .alwaysRefetched = true,
        .columns = Columns().hidden(field::id, "id").text(field::name, Tr::tr("User name"), "name").shown().quiet()
            .hidden(field::parentId)
            .computed(field::groupId, "group_id", "t.parent_id").internal()
            .computed("group_name", Tr::tr("Group"), nameOf({Kind::Group}, "t.parent_id")).links("group_id", {Kind::Group}).shown()
            .computed(field::userId, "user_id", "t.id").internal()
            .computed(field::userName, Tr::tr("User"), nameOf({Kind::User}, "t.id")).links("user_id", {Kind::User}).shown()
            .computed(field::siteRole, Tr::tr("Site role"), lookup(Kind::User, "t.id", "o.site_role")).as(Look::Role).shown()};
}

Stream groupSets() {
    return {
        .kind = Kind::GroupSet, .singular = Tr::tr("Group set"), .plural = Tr::tr("Group sets"),
        .icon = "intersect", .path = "/groupsets", .element = {"groupSets", "groupSet"},
        .readableById = true, .minorApiVersion = 22, .searchSlot = 3,
        .columns = Columns().idAndName()
            .number("group_count", Tr::tr("Group count"), "groupCount").quiet()
            .texts(field::groupIds, "group_ids", "group/id").internal().quiet()
            .texts(field::groupNames, Tr::tr("Groups"), "group/name").shown()};
}

} // namespace

QList<Stream> peopleStreams() {
    return {users(), groups(), groupUsers(), groupSets()};
}

} // namespace tw
