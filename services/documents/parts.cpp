#include "services/documents/parts.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/documents/captions.h"
#include "services/formats/xlsx.h"

#include <QRegularExpression>
#include <QSet>

namespace tw {
namespace {

Table sourceRows(const Document& document) {
    Table table{Columns().text("source", Tr::tr("Source ID")).name().flag("published", Tr::tr("Published"))};
    for (const Document::Source& source : document.sources) {
        table.rows.append({orNull(source.name), orNull(source.label()), source.isPublished});
    }
    return table;
}

Table connectionRows(const Document& document) {
    static const QStringList settings{"service",   "schema",    "warehouse",         "catalog",
                                      "http_path", "directory", "virtual_connection"};
    Table table{Columns()
                    .text("source", Tr::tr("Source ID"))
                    .text("class", Tr::tr("Class"))
                    .text("server", Tr::tr("Server"))
                    .number("port", Tr::tr("Port"))
                    .as(Look::Word)
                    .text("database", Tr::tr("Database"))
                    .text("user", Tr::tr("User"))
                    .text("file", Tr::tr("File"))
                    .text("initial_sql", Tr::tr("Initial SQL"))
                    .text("source_name", Tr::tr("Data source"))};
    table.columns << Columns(settings);
    for (const Document::Source& source : document.sources) {
        for (const Document::Link& link : source.links) {
            bool isNumber = false;
            const qint64 port = link.port.toLongLong(&isNumber);
            table.rows.append({orNull(source.name), orNull(link.type), orNull(link.server),
                               isNumber ? QVariant(port) : QVariant(), orNull(link.database), orNull(link.user),
                               orNull(link.file), orNull(link.initialSql), orNull(source.label())});
            for (const QString& key : settings) {
                table.rows.last() << orNull(link.settings.value(key));
            }
        }
    }
    return table;
}

Table tableRows(const Document& document) {
    static const QStringList kinds{"table", "custom_sql", "stored_procedure", "datasource", "file", "other"};
    Table table{Columns()
                    .text("source", Tr::tr("Source ID"))
                    .text("kind", Tr::tr("Kind"))
                    .as(Look::Kind)
                    .text("table", Tr::tr("Table"))
                    .text("sql", Tr::tr("SQL"))
                    .text("source_name", Tr::tr("Data source"))};
    for (const Document::Source& source : document.sources) {
        for (const Document::Relation& relation : source.relations) {
            table.rows.append({orNull(source.name), kinds.value(int(relation.type)), orNull(relation.table),
                               orNull(relation.sql), orNull(source.label())});
        }
    }
    return table;
}

Table fieldRows(const Document& document) {
    Table table{Columns()
                    .text("source", Tr::tr("Source ID"))
                    .name()
                    .text("caption", Tr::tr("Caption"))
                    .text("datatype", Tr::tr("Data type"))
                    .text("formula", Tr::tr("Formula as stored"))
                    .flag("hidden", Tr::tr("Hidden"))
                    .flag("used", Tr::tr("Used"))
                    .text("source_name", Tr::tr("Data source"))
                    .text("formula_text", Tr::tr("Formula"))
                    .text("description", Tr::tr("Description"))};
    const Captions captions(document);
    for (const Document::Source& source : document.sources) {
        for (const Document::Field& field : source.fields) {
            if (!field.isSet) {
                // A data source may be used by workbooks that this file knows nothing about.
                const QVariant used = document.isWorkbook ? QVariant(field.use != Document::Use::None) : QVariant();
                table.rows.append(
                    {orNull(source.name), field.name, field.label(), orNull(field.datatype),
                     field.hasEmptyFormula ? QVariant("") : orNull(field.formula), field.isHidden, used,
                     orNull(source.label()),
                     field.hasEmptyFormula ? QVariant("") : orNull(captions.inFormula(field.formula, source.name)),
                     orNull(field.description)});
            }
        }
    }
    return table;
}

Table parameterRows(const Document& document) {
    Table table{Columns()
                    .name()
                    .text("caption", Tr::tr("Caption"))
                    .text("datatype", Tr::tr("Data type"))
                    .text("value", Tr::tr("Value"))};
    for (const auto& [name, caption, datatype, value] : document.parameters) {
        table.rows.append({name, caption.isEmpty() ? name : caption, orNull(datatype), orNull(value)});
    }
    return table;
}

Table sheetRows(const Document& document) {
    static const QStringList kinds{"worksheet", "dashboard", "story"};
    Table table{Columns()
                    .name()
                    .text("kind", Tr::tr("Kind"))
                    .as(Look::Kind)
                    .flag("hidden", Tr::tr("Hidden"))
                    .text("definition", Tr::tr("Definition"))
                    .texts("shows", Tr::tr("Holds"))};
    QSet<QString> names;
    for (const Document::Sheet& sheet : document.sheets) {
        names << sheet.name;
    }
    for (const Document::Sheet& sheet : document.sheets) {
        QStringList shown = sheet.shows;
        shown.removeIf([&names](const QString& name) { return !names.contains(name); });
        table.rows.append({sheet.name, kinds.value(int(sheet.type)), sheet.isHidden, sheet.definition, shown});
    }
    return table;
}

Table userFilterRows(const Document& document) {
    static const QStringList places{"nowhere", "sheet", "source"};
    Table table{Columns()
                    .text("source", Tr::tr("Source ID"))
                    .name()
                    .text("applied", Tr::tr("Applied"))
                    .text("caption", Tr::tr("Caption"))
                    .text("formula", Tr::tr("Formula"))
                    .text("source_name", Tr::tr("Data source"))};
    for (const Document::Source& source : document.sources) {
        for (const Document::Field& field : source.fields) {
            if (field.isUserFilter) {
                table.rows.append({orNull(source.name), field.name, places.value(int(field.applied)), field.label(),
                                   orNull(field.formula), orNull(source.label())});
            }
        }
    }
    return table;
}

Table outputRows(const Document& document) {
    Table table{Columns()
                    .text("kind", Tr::tr("Kind"))
                    .as(Look::Word)
                    .name()
                    .text("project", Tr::tr("Project"))
                    .text("table", Tr::tr("Table"))};
    for (const Document::Output& output : document.outputs) {
        QStringList parts = output.table;
        parts.removeAll(QString());
        table.rows.append({output.kind, orNull(output.name), orNull(output.project), orNull(parts.join('.'))});
    }
    return table;
}

Table joinRows(const Document& document) {
    Table table{Columns()
                    .text("source", Tr::tr("Source ID"))
                    .text("left", Tr::tr("Left"))
                    .text("right", Tr::tr("Right"))
                    .text("type", Tr::tr("Type"))
                    .as(Look::Word)
                    .text("on", Tr::tr("Condition"))
                    .text("source_name", Tr::tr("Data source"))};
    const Captions captions(document);
    for (const auto& [source, left, right, type, condition] : document.joins) {
        table.rows.append(
            {orNull(source), orNull(left), orNull(right), type, orNull(condition), orNull(captions.ofSource(source))});
    }
    return table;
}

Table documentFilterRows(const Document& document) {
    Table table{Columns()
                    .text("source", Tr::tr("Source ID"))
                    .text("sheet", Tr::tr("Sheet"))
                    .text("field", Tr::tr("Field name"))
                    .text("kind", Tr::tr("Kind"))
                    .as(Look::Word)
                    .text("definition", Tr::tr("Definition"))
                    .text("caption", Tr::tr("Field"))
                    .text("source_name", Tr::tr("Data source"))};
    const Captions captions(document);
    static const QRegularExpression internalName(R"(\bCalculation_\d+\b)");
    for (auto [field, sheet, kind, definition] : document.filters) {
        for (const auto& match : internalName.globalMatch(QString(definition))) {
            definition.replace(match.captured(), captions.of({field.source, match.captured()}));
        }
        table.rows.append({orNull(field.source), orNull(sheet), field.name, orNull(kind), definition,
                           captions.of(field), orNull(captions.ofSource(field.source))});
    }
    return table;
}

Table useRows(const Document& document) {
    Table table{Columns()
                    .text("source", Tr::tr("Source ID"))
                    .text("field", Tr::tr("Field name"))
                    .text("used_by_kind", Tr::tr("Used by a"))
                    .as(Look::Word)
                    .text("used_by", Tr::tr("Used by (internal name)"))
                    .text("caption", Tr::tr("Field"))
                    .text("used_by_caption", Tr::tr("Used by"))
                    .text("source_name", Tr::tr("Data source"))};
    const Captions captions(document);
    QSet<QStringList> seen;
    for (const auto& [field, userKind, user] : document.uses) {
        // Fields of two data sources can have one name.
        if (const QStringList row{field.source, field.name, userKind, user.name}; !seen.contains(row)) {
            seen << row;
            table.rows.append({orNull(field.source), field.name, userKind, orNull(user.name), captions.of(field),
                               orNull(captions.of(user)), orNull(captions.ofSource(field.source))});
        }
    }
    return table;
}

} // namespace

const QList<DocumentPart>& documentParts() {
    static const QList<DocumentPart> parts{
        {"sources", Tr::tr("Data sources"), {"name", "published", "source"}, sourceRows, "source"},
        {"connections",
         Tr::tr("Connections"),
         {"source_name", "class", "server", "port", "database", "user", "file"},
         connectionRows,
         "class"},
        {"tables", Tr::tr("Tables and SQL"), {"table", "kind", "source_name", "sql"}, tableRows, "table"},
        {"joins", Tr::tr("Joins"), {"left", "type", "right", "on", "source_name"}, joinRows},
        {"fields",
         Tr::tr("Fields"),
         {"caption", "source_name", "datatype", "used", "hidden", "formula_text"},
         fieldRows,
         "name"},
        {"uses", Tr::tr("Uses"), {"caption", "used_by_kind", "used_by_caption", "source_name"}, useRows},
        {"filters", Tr::tr("Filters"), {"caption", "sheet", "definition", "source_name"}, documentFilterRows},
        {"parameters", Tr::tr("Parameters"), {"caption", "datatype", "value"}, parameterRows, "name"},
        {"sheets", Tr::tr("Sheets"), {"name", "kind", "hidden", "shows"}, sheetRows, "name"},
        {"user_filters",
         Tr::tr("User filters"),
         {"caption", "source_name", "applied", "formula"},
         userFilterRows,
         "name"},
        {"outputs", Tr::tr("Outputs"), {"name", "kind", "project", "table"}, outputRows, "name"}};
    return parts;
}

bool hasPart(const Document& document, const DocumentPart& part) {
    return document.isFlow ? QStringList{"connections", "tables", "outputs"}.contains(part.name)
                           : part.name != u"outputs";
}

const DocumentPart& documentPart(const QString& name) {
    QStringList names;
    for (const DocumentPart& part : documentParts()) {
        if (part.name == name.trimmed().toLower().replace('-', '_')) {
            return part;
        }
        names << part.name;
    }
    throw Error(Fault::BadInput,
                Tr::tr("A file has no part %1. Give one of: %2.").arg(inQuotes(name), names.join(", ")));
}

Table onlyUnused(Table fields) {
    fields.rows.removeIf(
        [at = fields.columns.indexOf("used")](const QVariantList& row) { return row.value(at) != QVariant(false); });
    return fields;
}

void exportDocument(const Document& document, const QString& path) {
    QList<Sheet> sheets;
    for (const DocumentPart& part : documentParts()) {
        if (hasPart(document, part)) {
            sheets.append({part.title, part.rows(document)});
        }
    }
    writeXlsx(sheets, path);
}

QString summaryOf(const Document& document) {
    if (document.isFlow) {
        return Tr::tr("A flow with %1 and %2.")
            .arg(Tr::tr("%Ln input(s)", nullptr, int(document.sources.size() - document.outputs.size())),
                 Tr::tr("%Ln output(s)", nullptr, int(document.outputs.size())));
    }
    int fields = 0;
    int unused = 0;
    for (const Document::Source& source : document.sources) {
        for (const Document::Field& field : source.fields) {
            fields += field.isSet ? 0 : 1;
            unused += !field.isSet && field.use == Document::Use::None ? 1 : 0;
        }
    }
    if (!document.isWorkbook) {
        return Tr::tr("A data source with %Ln field(s). Which fields are used depends on the workbooks that read it.",
                      nullptr, fields);
    }
    return Tr::tr("%1, %2 (%L3 unused), %4.")
        .arg(Tr::tr("%Ln data source(s)", nullptr, int(document.sources.size())),
             Tr::tr("%Ln field(s)", nullptr, fields))
        .arg(unused)
        .arg(Tr::tr("%Ln sheet(s)", nullptr, int(document.sheets.size())));
}

} // namespace tw
