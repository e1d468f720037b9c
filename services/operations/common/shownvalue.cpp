#include "services/operations/common/shownvalue.h"

#include "services/access/capabilities.h"
#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/domain/projecttree.h"
#include "services/domain/values.h"

namespace tw {

QString shownValue(Database& database, Kind kind, const QString& key, const QString& value, Quoting quoting) {
    const auto quoted = [quoting](const QString& text) {
        return quoting == Quoting::InASentence ? inQuotes(text) : text;
    };
    if (key == field::ownerId) {
        const Record user = findRecord(database, {Kind::User, value});
        if (user.isNull()) {
            return Tr::tr("another user");
        }
        return user[field::fullName].isEmpty() ? user.name() : user[field::fullName];
    }
    if (key == placeColumn(kind)) {
        if (value.isEmpty()) {
            return kind == Kind::Project ? Tr::tr("the top level") : Tr::tr("a personal space");
        }
        const QString path = database.value("SELECT path FROM projects_rows WHERE id = ?", {value}).toString();
        return path.isEmpty() ? Tr::tr("another project") : quoted(path);
    }
    if (key == field::contentPermissions) {
        return quoted(modeLabel(modeOf(Values{{field::contentPermissions, value}}.appliedTo(Record(stream(kind))))));
    }
    if (const Column* column = stream(kind).column(key); column != nullptr && column->type == Type::Boolean) {
        return value == "true" ? Tr::tr("yes") : Tr::tr("no");
    }
    if (key == field::siteRole || (key == field::minimumSiteRole && !value.isEmpty())) {
        return roleLabel(value);
    }
    return value.isEmpty() ? Tr::tr("none") : quoted(value);
}

} // namespace tw
