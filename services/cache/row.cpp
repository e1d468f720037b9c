#include "services/cache/row.h"

#include "services/core/error.h"

#include <QJsonDocument>
#include <QSqlQuery>
#include <QSqlRecord>

namespace tw {

QVariant Row::at(int index) const {
    QVariant value = m_query.value(index);
    // The driver gives NULL the type of a text.
    return value.isNull() ? QVariant() : value;
}

QVariant Row::at(int index, Type type) const {
    QVariant raw = at(index);
    if (raw.isNull() || (type != Type::Boolean && type != Type::List)) {
        return raw;
    }
    if (type == Type::Boolean) {
        return raw.toBool();
    }
    const QString json = raw.toString();
    return json == u"[]" ? QStringList() : QJsonDocument::fromJson(json.toUtf8()).toVariant().toStringList();
}

void Row::requireWidth(int width) const {
    if (m_query.at() == 0 && m_query.record().count() != width) {
        throw Error(Fault::Internal, QString("%1 columns are read from: %2").arg(width).arg(m_query.lastQuery()));
    }
}

int Row::indexOf(const char* name) const {
    const qsizetype index = names().indexOf(QLatin1String(name));
    if (index < 0) {
        throw Error(Fault::Internal, QString("There is no column %1 in: %2").arg(name, m_query.lastQuery()));
    }
    return int(index);
}

const QStringList& Row::names() const {
    if (m_names.isEmpty()) {
        const QSqlRecord record = m_query.record();
        for (int index = 0; index < record.count(); ++index) {
            m_names << record.fieldName(index);
        }
    }
    return m_names;
}

} // namespace tw
