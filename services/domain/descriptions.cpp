#include "services/domain/descriptions.h"

namespace tw {

QString lookup(Kind kind, const QString& id, const QString& column) {
    return QString("(SELECT %1 FROM mirror.%2_rows o WHERE o.id = %3)").arg(column, streamName(kind), id);
}

QString nameOf(const Kinds& kinds, const QString& id) {
    QStringList choices;
    for (const Kind each : kinds) {
        choices << lookup(each, id, each == Kind::User ? "coalesce(nullif(o.full_name, ''), o.name)" : "o.name");
    }
    return choices.size() == 1 ? choices.first() : "coalesce(" + choices.join(", ") + ')';
}

QString lastKnownName(const Kinds& kinds, const QString& id) {
    return QString("coalesce(%1, (SELECT o.name FROM main.changes_rows o WHERE o.id = %2 ORDER BY o.n DESC LIMIT 1))")
        .arg(nameOf(kinds, id), id);
}

QString labelsOfRow() {
    return "SELECT json_group_array(o.value) FROM mirror.labels_rows o WHERE o.item_id = t.id AND o.is_active IS NOT 0 "
           "AND o.value != 'certified'";
}

} // namespace tw
