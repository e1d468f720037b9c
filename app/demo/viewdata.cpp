// The data of the demo site's views. It follows from their names, so a promoted workbook shows the same numbers.

#include "app/demo/answers.h"

#include <QLocale>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace tw::demo {
namespace {

QMap<QString, QStringList> viewFilters(const Call& call) {
    static const QRegularExpression separator(R"((?<!\\),)");
    QMap<QString, QStringList> filters;
    for (const auto& [key, value] : call.query.asKeyValueRange()) {
        if (key.startsWith("vf_")) {
            filters[key.mid(3)] = value.split(separator).replaceInStrings("\\,", ",");
        }
    }
    return filters;
}

struct Sale {
    int month = 0;
    QString region;
    QString category;
    int amount = 0;
    double growth = 0;
};

/// A filter on any other field than Region and Category is ignored, as Tableau ignores one that it does not know.
QList<Sale> salesOf(Content& content, const Item& view, const QMap<QString, QStringList>& filters) {
    static const QList<double> seasons{0.8, 0.75, 0.9, 1.0, 1.1, 1.2, 1.15, 1.05, 0.95, 1.0, 1.3, 1.6};
    static const QList<std::pair<QString, int>> regions{{"Americas", 5}, {"APAC", 2}, {"EMEA", 4}};
    static const QList<std::pair<QString, int>> categories{
        {"Footwear", 9000}, {"Tents, tarps", 6000}, {"Après-ski", 2500}, {"+Size range", 1500}};
    const Item& workbook = existing(content, "workbooks", view["workbook/id"]);
    const Item* source = content["datasources"].find(workbook.reads);
    // The source that is to replace another counts one order twice.
    const bool countsTwice = source != nullptr && !source->reads.isEmpty() && view.id() == workbook["defaultViewId"];
    QRandomGenerator random(quint32(qHash(workbook.name() + view.name(), 0)));
    QList<Sale> sales;
    for (int month = 1; month <= 12; ++month) {
        for (const auto& [region, weight] : regions) {
            for (const auto& [category, usual] : categories) {
                const double luck = random.bounded(0.3) - 0.12;
                const int extra = countsTwice && month == 3 && region == u"EMEA" && category == u"Footwear" ? 1250 : 0;
                if (filters.value("Region", {region}).contains(region) &&
                    filters.value("Category", {category}).contains(category)) {
                    sales.append({month, region, category,
                                  int(usual * weight * seasons[month - 1] * (1 + luck)) + extra, 100 * luck});
                }
            }
        }
    }
    return sales;
}

QList<std::pair<QString, QString>> sheetsOf(const Item& view, const QList<Sale>& sales) {
    const QLocale english(QLocale::English, QLocale::UnitedStates);
    QString months = "Month,Region,Category,Sales,Growth\r\n";
    QMap<QString, int> orders;
    for (const Sale& sale : sales) {
        months += QString("%1,%2,\"%3\",\"$%4\",%5%\r\n")
                      .arg(english.monthName(sale.month), sale.region, sale.category, english.toString(sale.amount),
                           QString::number(sale.growth, 'f', 1));
        orders[sale.region] += int(400 * (1 + sale.growth / 100));
    }
    if (view["sheetType"] != u"dashboard") {
        return {{view.name(), months}};
    }
    QString regions = "Region,Orders\r\n";
    QString targets = "Region,Target,Status\r\n";
    for (const auto& [region, count] : orders.asKeyValueRange()) {
        regions += QString("%1,\"%2\"\r\n").arg(region, english.toString(count));
        targets += QString("%1,\"19,500\",%2\r\n").arg(region, count >= 19'500 ? "Met" : "Behind");
    }
    return {{"By month", months}, {"Orders", regions}, {"Targets", targets}};
}

} // namespace

Response answerViewData(Content& content, const Item& view, const Call& call, bool allSheets) {
    if (!view.notes.isEmpty()) {
        throw Refusal{400081, view.notes};
    }
    const QList<std::pair<QString, QString>> sheets = sheetsOf(view, salesOf(content, view, viewFilters(call)));
    if (!allSheets) {
        return {200, sheets.first().second.toUtf8(), "text/csv"};
    }
    QString body;
    for (const auto& [name, csv] : sheets) {
        body += "--demo=sheets\r\nContent-Type: text/csv\r\nX-Tableau-Sheet-Name: " + name.simplified() +
                "\r\nX-Tableau-Sheet-Status: 200\r\n\r\n" + csv + "\r\n";
    }
    return {200, (body + "--demo=sheets--\r\n").toUtf8(), "multipart/form-data; boundary=demo=sheets"};
}

} // namespace tw::demo
