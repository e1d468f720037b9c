#include "services/documents/fielduse.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/documents/references.h"

namespace tw {
namespace {

/// Each sheet follows its own shelf calculations, and a file can chain those of all its sheets.
constexpr qsizetype mostFollowed = 2'000'000;

FieldName inSource(const FieldName& name, const QString& source) {
    return {name.source.isEmpty() ? source : name.source, name.name};
}

} // namespace

void FieldUse::note(const QList<FieldName>& names, const QString& source, Purpose purpose) {
    for (const FieldName& name : names) {
        m_noted[purpose] << inSource(name, source);
    }
}

void FieldUse::noteDirect(const QList<FieldName>& names, const QString& source, const QString& userKind,
                          const FieldName& user) {
    if (!names.isEmpty()) {
        m_direct.append({QSet<FieldName>(names.begin(), names.end()).values(), source, userKind, user});
    }
}

void FieldUse::addInstances(const Element& holder, const QString& source) {
    for (const Element* instance : holder.all(u"column-instance")) {
        const FieldName name{source, bareName((*instance)[u"name"])};
        m_standIns[name] << (m_instances[name] = {source, bareName((*instance)[u"column"])});
    }
}

void FieldUse::addShelfCalculation(const FieldName& name, const Element& calculation) {
    for (const FieldName& need : fieldsNamedIn(calculation, Naming::Any)) {
        m_standIns[name] << inSource(need, name.source);
    }
}

void FieldUse::resolve(Document& document) {
    QHash<FieldName, Document::Field*> fields;
    for (Document::Source& source : document.sources) {
        for (Document::Field& field : source.fields) {
            fields[{source.name, field.name}] = &field;
        }
    }
    for (const auto& [name, field] : fields.asKeyValueRange()) {
        field->needs = fieldsBehind(field->needs, name.source, fields);
        for (FieldName& need : field->needs) {
            need.source = need.source == name.source ? QString() : need.source;
        }
    }
    for (Document::Sheet& sheet : document.sheets) {
        sheet.fields = fieldsBehind(sheet.fields, {}, fields);
        sheet.filters = fieldsBehind(sheet.filters, {}, fields);
    }
    resolveDirectUses(document, fields);
    document.sharedFilters = fieldsBehind(document.sharedFilters, {}, fields);
    for (const auto& [purpose, names] : m_noted.asKeyValueRange()) {
        for (const FieldName& name : withAllNeeded(document, fieldsBehind(names.values(), {}, fields))) {
            // The purposes come by rising strength.
            fields[name]->use = purpose == Purpose::Mention ? Document::Use::Mentioned : Document::Use::Needed;
            if (purpose == Purpose::SheetFilter) {
                fields[name]->applied = Document::Applied::Sheet;
            } else if (purpose == Purpose::SourceFilter) {
                fields[name]->applied = Document::Applied::Source;
            }
        }
    }
}

void FieldUse::resolveDirectUses(Document& document, const QHash<FieldName, Document::Field*>& fields) {
    for (Document::Filter& filter : document.filters) {
        filter.field = m_instances.value(filter.field, filter.field);
    }
    QHash<std::pair<QString, FieldName>, QSet<FieldName>> seen;
    for (const auto& [names, source, userKind, user] : std::as_const(m_direct)) {
        QSet<FieldName>& known = seen[{userKind, user}];
        for (const FieldName& field : fieldsBehind(names, source, fields)) {
            if (!known.contains(field) && field != user) {
                known << field;
                document.uses.append({field, userKind, user});
            }
        }
    }
}

QList<FieldName> FieldUse::fieldsBehind(QList<FieldName> names, const QString& source,
                                        const QHash<FieldName, Document::Field*>& fields) {
    QList<FieldName> found;
    QSet<FieldName> seen;
    for (qsizetype index = 0; index < names.size(); ++index) {
        const FieldName name = inSource(names[index], source);
        if (seen.contains(name)) {
            continue;
        }
        seen << name;
        if (fields.contains(name)) {
            found << name;
        } else if (const QSet<FieldName> behind = m_standIns.value(name);
                   (m_followed += behind.size()) > mostFollowed) {
            throw Error(
                Fault::BadInput,
                Tr::tr("the calculations on its shelves exceed the limit of %L1 uses of fields.").arg(mostFollowed));
        } else {
            names << behind.values();
        }
    }
    std::ranges::sort(found, {}, [](const FieldName& each) { return std::tie(each.source, each.name); });
    return found;
}

QSet<FieldName> withAllNeeded(const Document& document, QList<FieldName> names) {
    QHash<FieldName, QList<FieldName>> needs;
    for (const Document::Source& source : document.sources) {
        for (const Document::Field& field : source.fields) {
            if (!field.needs.isEmpty()) {
                needs[{source.name, field.name}] = field.needs;
            }
        }
    }
    QSet<FieldName> found;
    while (!names.isEmpty()) {
        const FieldName name = names.takeLast();
        found << name;
        for (const FieldName& need : needs.take(name)) {
            names << inSource(need, name.source);
        }
    }
    return found;
}

} // namespace tw
