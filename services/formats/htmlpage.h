#pragma once

#include "services/core/wholefile.h"

#include <QStringList>

namespace tw {

/// Writes a self-contained HTML page of tables. The file appears only on `commit`. All text is escaped.
class HtmlPage {
public:
    HtmlPage(const QString& path, const QString& title, const QString& note);

    void startTable(const QStringList& columns, const QString& heading = {});
    /// `html` is an optional last cell, which is written without escaping.
    void addRow(const QStringList& cells, const QString& html = {});
    /// Ends the table, if one was started.
    void addParagraph(const QString& text);
    void commit();

private:
    WholeFile m_file;
    QByteArray m_ending;
};

} // namespace tw
