#include "ui/features/stewardship/meaningpages.h"

#include "services/core/text.h"
#include "services/documents/formula.h"
#include "services/stewardship/dictionarypage.h"
#include "ui/forms/exportform.h"
#include "ui/kit/basics.h"
#include "ui/kit/savefile.h"
#include "ui/kit/theme.h"
#include "ui/tables/questionpage.h"

#include <QTextBrowser>

namespace tw {
namespace {

/// Each formula that has the name of this row, side by side.
QString variantsHtml(const Table& table, const QString& name) {
    constexpr qsizetype mostAbreast = 3;
    QString html = "<table width='100%' cellpadding='10'>";
    qsizetype shown = 0;
    for (qsizetype row = 0; row < table.rows.size(); ++row) {
        if (folded(table.cell(row, field::name).toString()) != folded(name)) {
            continue;
        }
        const int certified = table.cell(row, "certified_uses").toInt();
        const qsizetype abreast = std::min<qsizetype>(table.cell(row, "variants").toInt(), mostAbreast);
        const QString uses =
            joinSentences({Tr::tr("Defined %Ln time(s).", nullptr, table.cell(row, "uses").toInt()),
                           certified > 0 ? Tr::tr("In %Ln certified data source(s).", nullptr, certified) : QString()});
        html += QString("%1<td width='%2%'><p><b>%3</b></p>%4<p style='color:%5'>%6</p></td>")
                    .arg(shown++ % mostAbreast == 0 ? "<tr>" : "", QString::number(100 / abreast), uses.toHtmlEscaped(),
                         formulaHtml(table.cell(row, "formula").toString(), isDarkTheme()), themeColour("muted").name(),
                         table.cell(row, "defined_in").toString().toHtmlEscaped());
    }
    return html + "</table>";
}

} // namespace

QWidget* makeDictionaryPage(OpenSite& site, Tables& tables) {
    QuestionPage* page = tables.page(question("dictionary"));
    TableView* table = &page->report().table();
    table->setObjectName("dictionary");
    table->setAccessibleName(Tr::tr("Data dictionary"));
    const auto saveTo = [&site, table](const QString& path) {
        const QString caveat = table->caveat();
        const auto write = [rows = table->shownTable(), caveat](Database&, const ExportWish& wish) {
            saveDictionaryPage(rows, wish.path, caveat);
            return qint64(rows.rows.size());
        };
        saveRows(site, table, {.caveat = caveat, .write = write}, {path});
    };
    QObject::connect(
        page->report().footer().addButton("exportDictionary", Tr::tr("Export as a web page…"), "filetype-html"),
        &QToolButton::clicked, page,
        [=] { askWhereToSave(page, Tr::tr("Data dictionary"), {Tr::tr("HTML (*.html)")}, saveTo); });
    return page;
}

QWidget* makeDescriptionsPage(Tables& tables) {
    QuestionPage* page = tables.page(question("descriptions"));
    page->report().table().setObjectName("descriptions");
    page->report().table().setAccessibleName(Tr::tr("Descriptions"));
    page->report().footer().addActionButtons({"describe", "setLabel", "applyFile"});
    return page;
}

QWidget* makeDefinitionsPage(Tables& tables) {
    QuestionPage* page = tables.page(question("definitions"));
    TableView* table = &page->report().table();
    table->setObjectName("definitions");
    table->setAccessibleName(Tr::tr("Definitions"));
    auto* variants = new QTextBrowser;
    variants->setObjectName("variants");
    variants->setAccessibleName(Tr::tr("The formulas of the selected name"));
    variants->setFrameShape(QFrame::NoFrame);
    variants->setPlaceholderText(Tr::tr("Select a calculation to see all the formulas of that name side by side."));
    QObject::connect(table, &TableView::chosen, variants, [table, variants] {
        const QList<int> rows = table->selectedRowNumbers();
        variants->setHtml(rows.isEmpty()
                              ? QString()
                              : variantsHtml(table->rows().table(), table->cell(rows.first(), field::name).toString()));
    });
    return tables.splitter("definitions", Qt::Vertical)->withPanes(page, variants, {400, 210});
}

QWidget* makeDuplicatesPage(OpenSite& site, Tables& tables,
                            const std::function<void(const Record& old, const Record& replacement)>& replace) {
    QuestionPage* page = tables.page(question("duplicates"));
    TableView* table = &page->report().table();
    table->setObjectName("duplicates");
    table->setAccessibleName(Tr::tr("Duplicates"));
    QToolButton* pressed =
        page->report().footer().addButton("replaceDuplicate", Tr::tr("Replace with the one to keep…"));
    pressed->setToolTip(Tr::tr("Select a data source that is not the one to keep."));
    pressed->setEnabled(false);
    QObject::connect(table, &TableView::chosen, pressed, [&site, table, pressed] {
        const QList<int> rows = table->selectedRowNumbers();
        pressed->setEnabled(site.isWritable() && rows.size() == 1 && !table->cell(rows.first(), "keep").toBool() &&
                            table->cell(rows.first(), field::kind) == kindName(Kind::Datasource));
    });
    QObject::connect(pressed, &QToolButton::clicked, page, [&site, table, replace] {
        const int row = table->selectedRowNumbers().value(0);
        site.read(
            table,
            [old = table->cell(row, field::id).toString(),
             kept = table->cell(row, "keep_id").toString()](Database& database) {
                return std::pair(findRecord(database, {Kind::Datasource, old}),
                                 findRecord(database, {Kind::Datasource, kept}));
            },
            [replace](const std::pair<Record, Record>& sources) {
                if (!sources.first.isNull()) {
                    replace(sources.first, sources.second);
                }
            });
    });
    return page;
}

} // namespace tw
