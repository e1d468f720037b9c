#include "services/documents/fit.h"

#include "services/core/text.h"

namespace tw {
namespace {

QHash<QString, QString> typesByField(const Document& source) {
    QHash<QString, QString> types;
    for (const Document::Field& field : source.sources.value(0).fields) {
        types[field.name] = field.datatype;
    }
    return types;
}

} // namespace

SourceFit SourceFit::of(const Document& workbook, const QString& contentUrl, const Document& old,
                        const Document& replacement) {
    const QHash<QString, QString> oldTypes = typesByField(old);
    const QHash<QString, QString> newTypes = typesByField(replacement);
    // A field that the old source lacks too is broken already, and the replacement makes nothing worse.
    const bool isOldUnknown = old.sources.isEmpty() && !replacement.sources.isEmpty();
    SourceFit fit;
    for (const Document::Source& source : workbook.sources) {
        for (const QString& name : source.contentUrl == contentUrl ? source.undeclared : QStringList()) {
            if (oldTypes.contains(name) && !newTypes.contains(name)) {
                fit.missing << name;
            }
        }
        for (const Document::Field& field :
             source.contentUrl == contentUrl ? source.fields : QList<Document::Field>()) {
            // The workbook keeps copies of the source's calculations beside its own. Only the source's have a column.
            const bool isItsOwn = field.isDerived && field.column.isEmpty() && !oldTypes.contains(field.name);
            if (field.use != Document::Use::Needed || isItsOwn) {
                continue;
            }
            const QString was = oldTypes.value(field.name, field.datatype);
            const QString is = newTypes.value(field.name);
            if (!newTypes.contains(field.name) && (oldTypes.contains(field.name) || isOldUnknown)) {
                fit.missing << (field.label() == field.name ? field.name : field.label() + " [" + field.name + ']');
            } else if (!was.isEmpty() && !is.isEmpty() && was != is) {
                fit.retyped << QString("%1 (%2 → %3)").arg(field.label(), was, is);
            }
        }
    }
    return fit;
}

QString SourceFit::describe(const QString& replacementName) const {
    constexpr qsizetype mostNamed = 30;
    QStringList sentences;
    if (!missing.isEmpty()) {
        sentences << Tr::tr("It would lack: %2. The data source %1 has no such field.")
                         .arg(inQuotes(replacementName), someOf(missing, mostNamed));
    }
    if (!retyped.isEmpty()) {
        sentences << Tr::tr("It uses fields that would have another type in the data source %1: %2.")
                         .arg(inQuotes(replacementName), someOf(retyped, mostNamed));
    }
    return joinSentences(sentences);
}

QStringList fieldsLostOrRetyped(const Document& before, const Document& after) {
    const QHash<QString, QString> types = typesByField(after);
    QStringList captions;
    for (const Document::Field& field : before.sources.value(0).fields) {
        const QString type = types.value(field.name);
        if (!types.contains(field.name) || (!type.isEmpty() && !field.datatype.isEmpty() && type != field.datatype)) {
            captions << field.label();
        }
    }
    return captions;
}

} // namespace tw
