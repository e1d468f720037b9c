#include "services/cache/pastedusers.h"

#include "services/cache/resolve.h"
#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {
namespace {

QStringList partsOfPastedText(const QString& text, const QRegularExpression& separator) {
    static const QRegularExpression padding(R"(\A[\s\p{Z}\p{Cf}"]+|[\s\p{Z}\p{Cf}"]+\z)");
    QStringList parts = text.split(separator).replaceInStrings(padding, {});
    parts.removeAll(QString());
    return parts;
}

/// The parts between line breaks, tabs and semicolons, which no name holds.
QStringList entriesOfPastedText(QString text) {
    static const QRegularExpression addressed(R"([^\n\t;<>]*<([^<>\s]+)>)");
    static const QRegularExpression separator(R"([\n\r\t;\x{2028}\x{2029}])");
    return partsOfPastedText(text.replace(addressed, R"(;\1;)"), separator);
}

QStringList splitAtCommas(const QString& entry) {
    static const QRegularExpression comma(",");
    return partsOfPastedText(entry, comma);
}

} // namespace

QString PastedUsers::problem() const {
    return unmatched.isEmpty()
               ? QString()
               : Tr::tr(
                     "These names match no user of the site, or more than one: %1. Give user names or email addresses.")
                     .arg(someOf(unmatched, 20));
}

QList<Record> PastedUsers::all() const {
    if (!unmatched.isEmpty()) {
        throw Error(Fault::BadInput, problem());
    }
    return found;
}

PastedUsers usersInPastedList(Database& database, const QString& text) {
    const QStringList entries = entriesOfPastedText(text);
    const Resolver resolver(database, stream(Kind::User), entries + splitAtCommas(entries.join(',')));
    const auto find = [&resolver](const QString& name) {
        try {
            return resolver.find(name);
        } catch (const Error&) {
            return Record();
        }
    };
    PastedUsers users;
    QSet<QString> ids;
    for (const QString& entry : entries) {
        for (const QString& name : find(entry).isNull() ? splitAtCommas(entry) : QStringList{entry}) {
            users.names << name;
            if (const Record user = find(name); user.isNull()) {
                users.unmatched << name;
            } else if (!ids.contains(user.id())) {
                ids << user.id();
                users.found << user;
            }
        }
    }
    return users;
}

} // namespace tw
