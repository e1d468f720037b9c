#include "services/stewardship/dictionarypage.h"

#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/documents/formula.h"

#include <QCryptographicHash>

namespace tw {
namespace {

/// `text` is escaped.
QString htmlElement(const QString& tag, const QString& cssClass, const QString& text) {
    return text.isEmpty() ? QString() : QString("<%1 class='%2'>%3</%1>").arg(tag, cssClass, text.toHtmlEscaped());
}

class DictionaryPage {
public:
    explicit DictionaryPage(const Table& rows) : m_rows(rows) {
        QHash<QString, qsizetype> places;
        for (qsizetype row = 0; row < rows.rows.size(); ++row) {
            const QString source = text(row, "datasource_id");
            if (!places.contains(source)) {
                places[source] = m_sources.size();
                m_sources.emplace_back();
            }
            m_sources[places[source]] << row;
        }
        std::ranges::stable_sort(m_sources, {},
                                 [this](const QList<qsizetype>& each) { return !isCertified(each.first()); });
    }

    void save(const QString& path, const QString& note) const {
        const QString script = resourceText(":/dictionary/search.js");
        const QString title = Tr::tr("Data dictionary").toHtmlEscaped();
        const QByteArray hash = QCryptographicHash::hash(script.toUtf8(), QCryptographicHash::Sha256).toBase64();
        WholeFile file(path);
        file.write(
            QString("<!DOCTYPE html>\n<meta charset='utf-8'>\n<meta name='viewport' content='width=device-width'>\n"
                    "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src "
                    "'unsafe-inline'; script-src 'sha256-%1'\">\n<title>%2</title>\n<style>\n%3</style>\n"
                    "<header><h1>%2</h1><input id='search' type='search' autofocus aria-label=\"%4\" "
                    "placeholder=\"%4\"></header>\n<nav>\n")
                .arg(QString::fromLatin1(hash), title, resourceText(":/dictionary/style.css"),
                     Tr::tr("Search fields, descriptions and formulas").toHtmlEscaped())
                .toUtf8());
        for (qsizetype index = 0; index < m_sources.size(); ++index) {
            const qsizetype first = m_sources[index].first();
            file.write(QString("<a href='#source%1'>%2%3</a>\n")
                           .arg(QString::number(index), text(first, "datasource").toHtmlEscaped(),
                                htmlElement("span", "tick", isCertified(first) ? "✓" : ""))
                           .toUtf8());
        }
        const QString made = Tr::tr("Made by Tabwarden on %1.").arg(QDate::currentDate().toString(Qt::ISODate));
        file.write(("</nav>\n<main>\n" + htmlElement("p", "quiet", joinSentences({note, made})) +
                    "<p id='nothing' hidden>" + Tr::tr("No field matches.").toHtmlEscaped() + "</p>\n")
                       .toUtf8());
        for (qsizetype index = 0; index < m_sources.size(); ++index) {
            file.write(section(index).toUtf8());
        }
        file.write(("</main>\n<script>" + script + "</script>\n").toUtf8());
        file.commit();
    }

private:
    QString text(qsizetype row, const char* key) const { return m_rows.cell(row, key).toString(); }
    bool isCertified(qsizetype row) const { return m_rows.cell(row, "is_certified").toBool(); }

    QString section(qsizetype index) const {
        const qsizetype first = m_sources[index].first();
        QStringList facts{text(first, "project_path"), text(first, "owner_name").isEmpty()
                                                           ? QString()
                                                           : Tr::tr("Owner: %1").arg(text(first, "owner_name"))};
        facts.removeAll(QString());
        QString html =
            QString("<section id='source%1'><h2>%2%3</h2>%4%5\n<table><thead><tr>")
                .arg(QString::number(index), text(first, "datasource").toHtmlEscaped(),
                     htmlElement("span", "badge certified", isCertified(first) ? Tr::tr("Certified") : QString()),
                     htmlElement("p", "quiet", facts.join(" · ")),
                     htmlElement("p", "about", text(first, "datasource_description")));
        for (const QString& heading : {Tr::tr("Field"), Tr::tr("Meaning"), Tr::tr("Comes from"), Tr::tr("Workbooks")}) {
            html += "<th>" + heading.toHtmlEscaped() + "</th>";
        }
        html += "</tr></thead><tbody>\n";
        for (const qsizetype row : m_sources[index]) {
            html += fieldRow(row);
        }
        return html + "</tbody></table></section>\n";
    }

    QString fieldRow(qsizetype row) const {
        QString html = "<tr><td>" + htmlElement("b", "name", text(row, "name"));
        for (const QString& name : m_rows.cell(row, "classes").toStringList()) {
            html += ' ' + htmlElement("span", "badge sensitive", sentenceCase(name));
        }
        const QString description = text(row, "description");
        html += ' ' + htmlElement("div", "quiet", sentenceCase(text(row, "data_type"))) + "</td> <td>" +
                htmlElement("p", "about", description) +
                (text(row, "formula").isEmpty() ? QString() : formulaHtml(text(row, "formula"), false)) + "</td> <td>";
        for (const QString& column : m_rows.cell(row, "upstream_columns").toStringList()) {
            html += htmlElement("div", "column", column) + ' ';
        }
        return html + "</td><td>" + text(row, "workbooks") + "</td></tr>\n";
    }

    const Table& m_rows;
    /// The numbers of each data source's rows. Certified data sources come first.
    QList<QList<qsizetype>> m_sources;
};

} // namespace

void saveDictionaryPage(const Table& rows, const QString& path, const QString& note) {
    DictionaryPage(rows).save(path, note);
}

} // namespace tw
