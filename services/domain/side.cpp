// The smaller streams: alerts, visits, collections, Pulse, labels and the recycle bin.

#include "services/core/text.h"
#include "services/domain/descriptions.h"

namespace tw {
namespace {

// clang-format off
Stream dataAlerts() {
    return {
        .kind = Kind::DataAlert, .singular = Tr::tr("Alert"), .plural = Tr::tr("Alerts"), .icon = "bell",
        .path = "/dataAlerts", .element = {"dataAlerts", "dataAlert"},
        .readableById = true, .mayBeAbsent = true, .minorApiVersion = 2,
        .columns = Columns().hidden(field::id, "id").text(field::name, Tr::tr("Subject"), "subject").shown()
            .reference("view", Tr::tr("View"), "view/id", {Kind::View}).shown()
            .owner()
            .text(field::frequency, Tr::tr("Frequency"), "frequency").shown()
            .flag("public", Tr::tr("Visible to others"), "public")
            .flag(field::suspended, Tr::tr("Suspended"), "suspended").shown().sticky()
            .createdAndUpdated()};
}

Stream alertRecipients() {
    return {
        .kind = Kind::AlertRecipient, .singular = Tr::tr("Alert recipient"), .plural = Tr::tr("Alert recipients"),
        .icon = "bell", .fetcher = Fetcher::PerItem, .needs = {Kind::DataAlert},
        .parentStamp = "updated_at", .alwaysRefetched = true, .mayBeAbsent = true, .keepsHistory = false,
        .minorApiVersion = 2,
        .columns = Columns().hidden(field::id)
            .computed(field::name, Tr::tr("User"), nameOf({Kind::User}, "t.id")).links("id", {Kind::User}).shown()
            .reference("parent", Tr::tr("Alert"), {}, {Kind::DataAlert}).shown()};
}

Stream visits() {
    const Kinds visited{Kind::View, Kind::Workbook};
    return {
        .kind = Kind::Visit, .singular = Tr::tr("Visitor"), .plural = Tr::tr("Visits"), .icon = "activity",
        .fetcher = Fetcher::Visits, .needs = {Kind::Project, Kind::Datasource}, .mayBeAbsent = true, .keepsHistory = false,
        .columns = Columns().hidden(field::id)
            .computed(field::name, Tr::tr("Name"), nameOf(visited, "t.id")).links("id", visited).shown()
            .text(field::userName, Tr::tr("User name")).shown()
            .computed("views", Tr::tr("Views"), "SELECT sum(value) FROM json_each(t.days)", Type::Integer).shown()
            .text("days", Tr::tr("Views by day"))
            .time("last_viewed_at", Tr::tr("Last viewed")).shown()};
}

Stream collections() {
    return {
        .kind = Kind::Collection, .singular = Tr::tr("Collection"), .plural = Tr::tr("Collections"),
        .icon = "collection", .fetcher = Fetcher::Whole, .mayBeAbsent = true, .minorApiVersion = 28,
        .columns = Columns().idAndName().description().owner()};
}

Stream recycleBin() {
    return {
        .kind = Kind::BinnedItem, .singular = Tr::tr("Item in the recycle bin"), .plural = Tr::tr("Recycle bin"),
        .icon = "trash", .fetcher = Fetcher::Whole, .path = "/recyclebin", .element = {"contentItems", "contentItem"},
        .mayBeAbsent = true, .keepsHistory = false, .minorApiVersion = 29,
        .columns = Columns().idAndName()
            .text(field::itemKind, Tr::tr("Item kind")).as(Look::Kind).shown()
            .text("original_path", Tr::tr("Original location"), "originalPath").shown()
            .owner()
            .reference("deleter", Tr::tr("Deleted by"), "deleter/id", {Kind::User}).shown()
            .createdAndUpdated()};
}

/// A row for each definition. `fields` is null for an advanced one, which may use any.
Stream pulseMetrics() {
    return {
        .kind = Kind::PulseMetric, .singular = Tr::tr("Pulse metric"), .plural = Tr::tr("Pulse metrics"),
        .icon = "activity", .fetcher = Fetcher::Whole, .mayBeAbsent = true,
        .columns = Columns().idAndName().description()
            .reference("datasource", Tr::tr("Data source"), {}, {Kind::Datasource}).shown()
            .texts(field::fields, Tr::tr("Fields")).shown()};
}

Stream labels() {
    const Kinds labelled{Kind::Datasource, Kind::Flow, Kind::VirtualConnection};
    const QString asset = "(SELECT o.name FROM mirror.lineage_rows o WHERE o.luid = t.item_id)";
    return {
        .kind = Kind::Label, .singular = Tr::tr("Label"), .plural = Tr::tr("Labels"), .icon = "exclamation-triangle",
        .fetcher = Fetcher::Whole, .element = {"labelList", "label"}, .mayBeAbsent = true, .minorApiVersion = 17,
        .columns = Columns().hidden(field::id, "id")
            .computed(field::name, Tr::tr("Item"), "coalesce(" + nameOf(labelled, "t.item_id") + ", " + asset + ')')
                .links("item_id", labelled).shown()
            .hidden(field::itemId, "contentId")
            .text(field::itemKind, Tr::tr("Item kind")).as(Look::Kind).shown().quiet()
            .text(field::value, Tr::tr("Label"), "value").as(Look::Word).shown()
            .text(field::category, Tr::tr("Category"), "category").as(Look::Word).quiet()
            .text(field::message, Tr::tr("Message"), "message").shown()
            .flag(field::isActive, Tr::tr("Active"), "active").shown()
            .flag(field::isElevated, Tr::tr("High visibility"), "elevated")};
}
// clang-format on

} // namespace

QList<Stream> sideStreams() {
    return {dataAlerts(), alertRecipients(), visits(), collections(), recycleBin(), pulseMetrics(), labels()};
}

} // namespace tw
