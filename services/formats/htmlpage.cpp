#include "services/formats/htmlpage.h"

namespace tw {
namespace {

const char* const pageHead = R"(<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 14px system-ui, sans-serif; color: #1c2230; margin: 2em }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .5em; border-bottom: 1px solid #e3e6ec }
</style>
)";

} // namespace

HtmlPage::HtmlPage(const QString& path, const QString& title, const QString& note) : m_file(path) {
    m_file.write(pageHead + QString("<title>%1</title>\n<h1>%1</h1>\n<p>%2</p>\n")
                                .arg(title.toHtmlEscaped(), note.toHtmlEscaped())
                                .toUtf8());
}

void HtmlPage::startTable(const QStringList& columns, const QString& heading) {
    QString html = (heading.isEmpty() ? QString() : "<h2>" + heading.toHtmlEscaped() + "</h2>\n") + "<table>\n<tr>";
    for (const QString& column : columns) {
        html += "<th>" + column.toHtmlEscaped();
    }
    m_file.write(std::exchange(m_ending, "</table>\n") + html.toUtf8() + '\n');
}

void HtmlPage::addRow(const QStringList& cells, const QString& html) {
    QString row = "<tr>";
    for (const QString& cell : cells) {
        row += "<td>" + cell.toHtmlEscaped();
    }
    m_file.write((row + (html.isEmpty() ? html : "<td>" + html)).toUtf8() + '\n');
}

void HtmlPage::addParagraph(const QString& text) {
    m_file.write(std::exchange(m_ending, {}) + "<p>" + text.toHtmlEscaped().toUtf8() + "</p>\n");
}

void HtmlPage::commit() {
    m_file.write(m_ending);
    m_file.commit();
}

} // namespace tw
