#include "services/warehouse/comment.h"

#include "services/core/text.h"
#include "services/warehouse/schemacheck.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// In a code span, a name is no markup, no link and no mention of a person.
QString codeSpan(const QString& name) {
    const QString text = name.simplified().left(200);
    QString fence = "`";
    while (text.contains(fence)) {
        fence += '`';
    }
    return fence.size() == 1 ? fence + text + fence : fence + ' ' + text + ' ' + fence;
}

/// For sentences that have names in them. A zero-width space keeps @, # and :// from becoming links.
QString markdownText(const QString& text) {
    static const QRegularExpression markup(R"(([\\`*_\[\]<>|~&$!]))");
    static const QRegularExpression linking(R"(([@#]|:(?=//)|www(?=\.)))");
    return text.simplified().left(3000).replace(markup, R"(\\1)").replace(linking, QString(R"(\1)") + QChar(0x200b));
}

QString itemLine(const Table& rows, qsizetype row) {
    const auto text = [&](const char* key) { return rows.cell(row, key).toString(); };
    QStringList sheets = rows.cell(row, "sheets").toStringList();
    std::ranges::transform(sheets, sheets.begin(), codeSpan);
    QStringList facts{text("certainty") == u"possible" ? Tr::tr("may break") : QString(),
                      text("owner_name").isEmpty() ? QString() : Tr::tr("owner %1").arg(codeSpan(text("owner_name"))),
                      text("total_view_count").isEmpty()
                          ? QString()
                          : Tr::tr("%Ln view(s)", nullptr, rows.cell(row, "total_view_count").toInt()),
                      sheets.isEmpty() ? QString() : Tr::tr("on %1").arg(someOf(sheets, 3))};
    facts.removeAll(QString());
    return QString("- %1 %2%3\n")
        .arg(lookOf(text("kind")).singular, codeSpan(text("name")),
             facts.isEmpty() ? QString() : ": " + facts.join("; "));
}

} // namespace

QString pullRequestComment(const Report& check) {
    constexpr qsizetype mostForAChange = 8;
    const Table& rows = check.table;
    struct Section {
        QString heading;
        QList<qsizetype> rows;
        bool breaks = false;
    };
    QList<Section> sections;
    for (qsizetype row = 0; row < rows.rows.size(); ++row) {
        if (const QVariant breaks = rows.cell(row, "breaks"); breaks != false) {
            if (const QString heading = describeChangeAt(rows, row, codeSpan);
                sections.isEmpty() || sections.last().heading != heading) {
                sections.append({heading});
            }
            sections.last().rows << row;
            sections.last().breaks = sections.last().breaks || breaks.toBool();
        }
    }
    std::ranges::stable_sort(sections, std::greater(),
                             [](const Section& each) { return std::pair(each.breaks, each.rows.size()); });
    const QString verdict = sections.value(0).breaks ? Tr::tr("❌ This breaks content in Tableau")
                            : check.incomplete ? Tr::tr("⚠️ It is not known whether this breaks content in Tableau")
                                               : Tr::tr("✅ This breaks nothing in Tableau");
    QString comment = "### " + verdict + "\n\n" + markdownText(check.summary) + '\n' +
                      (check.caveat.isEmpty() ? QString() : "\n> " + markdownText(check.caveat) + '\n');
    for (qsizetype index = 0; index < sections.size(); ++index) {
        const Section& section = sections[index];
        QString text = "\n**" + section.heading + "**\n\n";
        for (const qsizetype row : section.rows.mid(0, mostForAChange)) {
            text += itemLine(rows, row);
        }
        if (section.rows.size() > mostForAChange) {
            text += "- " + Tr::tr("And %L1 more.").arg(section.rows.size() - mostForAChange) + '\n';
        }
        const QString rest =
            '\n' +
            Tr::tr("There is no room here for %Ln more change(s). Save the check as .csv or .xlsx for every row.",
                   nullptr, int(sections.size() - index)) +
            '\n';
        if (comment.size() + text.size() + rest.size() > longestComment) {
            return comment + rest;
        }
        comment += text;
    }
    return comment;
}

} // namespace tw
