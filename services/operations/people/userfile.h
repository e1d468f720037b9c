#pragma once

#include "services/formats/editfile.h"

namespace tw {

/// One person in a file of users. What the file leaves out is empty.
struct ListedUser {
    qsizetype line = 0;
    QString name;
    QString role;
    QString authSetting;
    QStringList groups;
    /// The file ends in its row, with no line break.
    bool mayBeCut = false;
    /// Column eight of Tableau's own file holds something that is no way to sign in.
    bool hasUnreadWay = false;
};

/// Without what comes unseen with a pasted or exported name: no-break spaces, invisible marks and the guard against
/// formulas.
QString nameAsTyped(const QString& text);
/// Tableau's own file, which has no header, or a directory's export with one. It may hold passwords.
const TableLayout& userFileLayout();
/// Each person once. Throws Fault::BadInput, naming the line.
QList<ListedUser> usersIn(const EditFile& file);
/// Those that mean nothing here, as a misspelt one does.
QStringList unreadColumnsOf(const EditFile& file);

} // namespace tw
