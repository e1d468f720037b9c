#include "services/domain/report.h"

namespace tw {

QList<ItemRef> Table::itemsAt(qsizetype row) const {
    const auto subject = std::ranges::find_if(columns, &Column::isSubject);
    if (subject == columns.end()) {
        return {};
    }
    const Stream* kind = subject->linkKinds.size() == 1 ? &stream(subject->linkKinds.first())
                                                        : findKind(cell(row, field::kind).toString());
    QList<ItemRef> items;
    for (const QString& id : cell(row, subject->key).toStringList()) {
        items.append({kind, id});
    }
    return items;
}

QString Table::identityOf(qsizetype row) const {
    QStringList parts;
    for (qsizetype index = 0; index < columns.size(); ++index) {
        if (const QVariant value = rows.value(row).value(index); columns[index].identifies && !value.isNull()) {
            parts << value.toString();
        }
    }
    return parts.isEmpty() ? rows.value(row).value(0).toString() : parts.join(' ');
}

} // namespace tw
