#pragma once

#include "services/core/wholefile.h"

#include <QStringList>

namespace tw {

/// A self-contained page of tables, which appears only on `commit`. All text is escaped.
class HtmlPage {
public:
    HtmlPage(const QString& path, const QString& title, const QString& note);

    void startTable(const QStringList& columns, const QString& heading = {});
    /// `html` is one more cell, which is markup already.
    void addRow(const QStringList& cells, const QString& html = {});
    void commit();

private:
    WholeFile m_file;
    QByteArray m_ending;
};

} // namespace tw
