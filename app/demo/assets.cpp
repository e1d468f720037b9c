// The descriptions of tables and columns, and the sensitive data and definitions that the demo site is seeded with.

#include "app/demo/answers.h"
#include "app/demo/catalog.h"

#include <QSet>

namespace tw::demo {
namespace {

/// A description is an item whose id is the LUID of its table or column.
void setDescription(Content& content, const QString& luid, const QString& name, const QString& text) {
    content["descriptions"].removeWhere("id", {luid});
    if (!text.isEmpty()) {
        content["descriptions"].add({.fields = {{"id", luid}, {"name", name}, {"description", text}}});
    }
}

void describeSomeColumns(Content& content, const QString& schema) {
    static const QMap<QString, QString> texts{
        {"transactions", "One row for each booked order line."},
        {"transactions.amount", "The invoiced amount in euros, before discounts and without tax."},
        {"transactions.booked_on", "The day on which the order was booked in the ledger."},
        {"transactions.region", "The sales region of the customer's billing address."},
        {"targets.target_amount", "The amount that the board approved for the month, in euros."}};
    for (const auto& [name, text] : texts.asKeyValueRange()) {
        setDescription(content, assetLuid(schema + '.' + name), schema + '.' + name, text);
    }
}

/// Opens one workbook on the data source to All Users. Returns false if the permissions of all of them are locked.
bool openOneReader(Content& content, const QString& sourceId) {
    const QList<Item>& groups = content["groups"].items();
    const QString rule = "own/groups/" + std::ranges::find(groups, "All Users", &Item::name)->id() + "/Read";
    for (Item& book : content["workbooks"].edit()) {
        if (book.reads == sourceId && book["showTabs"] == "true" && !book["project/id"].isEmpty() &&
            content.lockOver(book["project/id"]) == nullptr) {
            book.rules[rule] = "Allow";
            return true;
        }
    }
    return false;
}

} // namespace

Response answerAsset(Content& content, const Catalog& catalog, const Call& call, const QStringList& path) {
    const Catalog::Node* asset = catalog.asset(path.last());
    const bool isColumn = path.size() == 4;
    if (asset == nullptr || (isColumn && asset->links["table"].value(0) != catalog.asset(path[1]))) {
        throw Refusal{isColumn ? 404033 : 404032, "There is no such table or column."};
    }
    const QString element = isColumn ? "column" : "table";
    const Catalog::Node& table = isColumn ? *catalog.asset(path[1]) : *asset;
    QString text = asset->text("description");
    if (call.method == "PUT") {
        text = parseXml(call.body).child(element).attribute("description");
        setDescription(
            content, path.last(),
            table.text("schema") + '.' + table.text("name") + (isColumn ? '.' + asset->text("name") : QString()), text);
    }
    return xmlAnswer({{element, {{"id", path.last()}, {"name", asset->text("name")}, {"description", text}}}});
}

void addStewardship(Content& content) {
    // A small site stays plain.
    if (content["workbooks"].items().size() < 100) {
        return;
    }
    QSet<QString> replaced;
    for (const Item& source : content["datasources"].items()) {
        replaced << source.reads;
    }
    bool hasLeak = false;
    int defined = 0;
    for (Item& source : content["datasources"].edit()) {
        if (source.connections.isEmpty() || !source.reads.isEmpty() || replaced.contains(source.id())) {
            continue;
        }
        if (defined < 8) {
            describeSomeColumns(content, source.connections.first()["userName"].mid(4));
        }
        if (source.name().contains("Model") || source.name().contains("Facts")) {
            if (++defined <= 8) {
                source.calculations["Revenue"] = source["isCertified"] == "true" || defined % 2 == 0
                                                     ? "SUM([Amount] * (1 - [Discount]))"
                                                     : "SUM([Amount])";
            }
            if (!hasLeak && openOneReader(content, source.id())) {
                hasLeak = source.readsCustomers = true;
                source.calculations["Contact"] = R"([Full Name] + " <" + [Email] + ">")";
            }
        }
    }
}

} // namespace tw::demo
