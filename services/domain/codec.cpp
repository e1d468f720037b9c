#include "services/domain/codec.h"

#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {

void Codec::columns(Values& values, Kind kind) {
    if (m_way == Way::Write) {
        for (const QString& key : values.keys()) {
            m_object[key] = values[key];
        }
        return;
    }
    for (const Column& column : stream(kind).columns) {
        if (const QJsonValue value = m_object.value(column.key);
            value.isString() && column.isStored() && column.key != field::id) {
            values.set(column.key, value.toString());
        }
    }
}

void Codec::item(ItemRef& item) {
    if (m_way == Way::Write) {
        m_object["kind"] = kindName(item.kind());
        m_object["id"] = item.id;
    } else {
        item = {&journalledKind(m_object.value("kind").toString()), m_object.value("id").toString()};
    }
}

const Stream& journalledKind(const QString& name) {
    const Stream* found = findKind(name);
    if (found == nullptr) {
        throw Error(Fault::BadInput, Tr::tr("This plan involves a kind of item, %1, that this version of Tabwarden "
                                            "does not know. Upgrade Tabwarden.")
                                         .arg(inQuotes(name)));
    }
    return *found;
}

} // namespace tw
