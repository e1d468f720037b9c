#pragma once

#include "services/formats/editfile.h"

namespace tw {

/// One person in a file of users. Members that the file does not give are empty.
struct ListedUser {
    qsizetype line = 0;
    QString name;
    QString role;
    QString authSetting;
    QStringList groups;
    /// The file ends in this row with no line break, so the row may be cut short.
    bool mayBeCut = false;
    /// Column eight of Tableau's own file holds a value that is not one of `authSettings`.
    bool hasUnreadWay = false;
};

/// Cleans a pasted or exported name of no-break spaces, invisible marks and the guard against spreadsheet formulas.
QString nameAsTyped(const QString& text);
/// The layout of a file of users: Tableau's own format, which has no header, or a directory's export with a header. The
/// file may hold passwords.
const TableLayout& userFileLayout();
/// Returns each person in the file once. Throws Fault::BadInput, naming the line, for a bad row.
QList<ListedUser> usersIn(const EditFile& file);
/// The file's columns that the import ignores, such as a misspelt one.
QStringList unreadColumnsOf(const EditFile& file);

} // namespace tw
