#include "services/cache/resolve.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/domain/counting.h"
#include "services/domain/naming.h"

namespace tw {

Resolver::Resolver(Database& database, const Stream& stream, const QStringList& texts) : m_stream(&stream) {
    QMultiHash<QString, QString> textsByFolded;
    for (const QString& text : QSet<QString>(texts.begin(), texts.end())) {
        if (const RowKey byId = keyOf(database, {&stream, text.trimmed().toLower()}); byId.stream != nullptr) {
            m_rows[text] << byId.number;
        } else {
            textsByFolded.insert(folded(text).trimmed(), text);
        }
    }
    if (!textsByFolded.isEmpty()) {
        scan(database, textsByFolded);
    }
    QList<RowKey> keys;
    for (const QList<qint64>& rows : std::as_const(m_rows)) {
        for (const qint64 row : rows) {
            keys.append({m_stream, row});
        }
    }
    m_records = recordsByKey(database, keys);
}

Record Resolver::find(const QString& text) const {
    if (text.trimmed().isEmpty()) {
        throw Error(
            Fault::BadInput,
            Tr::tr("The name of the %1 is empty. Give a LUID, a name or a path.").arg(m_stream->singular.toLower()));
    }
    const QList<qint64> rows = m_rows.value(text);
    if (rows.size() <= 1) {
        return rows.isEmpty() ? Record() : m_records.value({m_stream, rows.first()});
    }
    QString message = Tr::tr("%1 matches %2. Give the id of the one that you mean, or its name exactly as listed here:")
                          .arg(inQuotes(text), countOfKind(kindName(m_stream->kind), rows.size()));
    for (const qint64 row : rows) {
        const Record each = m_records.value({m_stream, row});
        const QString name = ownNamesOf(each.name(), each[field::domain]).value(1, each.name());
        message += "\n  " + each.id() + "  " + (each[field::path].isEmpty() ? name : '/' + each[field::path]);
    }
    throw Error(Fault::BadInput, message);
}

void Resolver::scan(Database& database, const QMultiHash<QString, QString>& textsByFolded) {
    QStringList columns;
    for (const Field<QString> key : {field::path, field::name, field::email, field::fullName, field::domain}) {
        columns << (m_stream->column(key) != nullptr ? m_stream->column(key)->expression() : "NULL");
    }
    QHash<QString, Fit> best;
    database.each("SELECT t.n, " + columns.join(", ") + " FROM " + m_stream->table + " t", {},
                  [&](qint64 number, const QString& path, const QString& name, const QString& email,
                      const QString& fullName, const QString& domain) {
                      const Names names{ownNamesOf(name, domain) << email << fullName, path};
                      for (const QString& loose : names.looseTexts()) {
                          for (const QString& text : textsByFolded.values(loose)) {
                              const Fit fit = names.fit(text);
                              QList<qint64>& rows = m_rows[text];
                              if (fit > best.value(text)) {
                                  best[text] = fit;
                                  rows.clear();
                              }
                              if (fit == best.value(text) && !rows.endsWith(number)) {
                                  rows << number;
                              }
                          }
                      }
                  });
}

Record resolve(Database& database, const Stream& stream, const QString& idOrName) {
    return Resolver(database, stream, {idOrName}).find(idOrName);
}

} // namespace tw
