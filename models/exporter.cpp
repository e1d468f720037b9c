#include "models/exporter.h"

#include "models/display.h"
#include "services/access/verdict.h"
#include "services/core/text.h"
#include "services/formats/xlsx.h"
#include "services/lineage/lookup.h"
#include "services/tableau/sitecalls.h"
#include "services/transfer/tableexport.h"

namespace tw {
namespace {

/// Collects rows for `ExportStyle::AsShown`. Each name gets its project and a link to Tableau, even if the screen shows
/// neither.
class ShownTable {
public:
    ShownTable(const QStringList& keys, const QStringList& labels, ExportWish wish)
        : m_wish(std::move(wish)), m_table{labels}, m_nameColumn(keys.indexOf("name")),
          m_showsProject(keys.contains("project_path") || keys.contains("location") || keys.contains("project")) {}

    /// `item` is the item that the row's name refers to, or null.
    void add(const QVariantList& cells, const Record& item) {
        m_table.rows << cells;
        m_projects << item[field::projectPath];
        m_addresses << (item.isNull() ? QString() : webAddress(m_wish.connection, item).toString(QUrl::FullyEncoded));
    }

    qint64 save(const QString& note) {
        const bool isSheet = m_wish.path.endsWith(".xlsx", Qt::CaseInsensitive);
        if (m_nameColumn >= 0 && !m_showsProject) {
            insertColumn(m_nameColumn + 1, Tr::tr("Project"), m_projects);
        }
        if (!isSheet) {
            insertColumn(m_table.columns.size(), Tr::tr("Link"), m_addresses);
        }
        for (qsizetype row = 0; row < m_table.rows.size(); ++row) {
            QVariantList& cells = m_table.rows[row];
            if (!isSheet) {
                std::ranges::transform(cells, cells.begin(), asCsvCell);
            } else if (m_nameColumn >= 0 && !m_addresses[row].isEmpty()) {
                cells[m_nameColumn] =
                    QVariant::fromValue(LinkedText{cells[m_nameColumn].toString(), QUrl(m_addresses[row])});
            }
        }
        return exportTable(m_table, m_wish.path, note);
    }

private:
    /// Writes a time in a form that spreadsheets recognise in any language.
    static QVariant asCsvCell(const QVariant& cell) {
        return cell.typeId() == QMetaType::QDateTime ? cell.toDateTime().toLocalTime().toString("yyyy-MM-dd HH:mm")
                                                     : cell;
    }

    /// Inserts a column, unless all its values are empty.
    void insertColumn(qsizetype at, const QString& label, const QStringList& values) {
        if (std::ranges::all_of(values, &QString::isEmpty)) {
            return;
        }
        m_table.columns.insert(at, {label});
        for (qsizetype row = 0; row < values.size(); ++row) {
            m_table.rows[row].insert(at, values[row]);
        }
    }

    ExportWish m_wish;
    Table m_table;
    qsizetype m_nameColumn;
    bool m_showsProject;
    QStringList m_projects;
    QStringList m_addresses;
};

/// The value to export. Numbers and times keep their type; other values become `text`, which is what the window shows.
QVariant shownCell(const Column& column, const QVariant& value, const QString& text) {
    if (column.look == Look::Verdict) {
        return QStringList{Tr::tr("Allowed"), Tr::tr("Denied"), Tr::tr("Unknown")}[int(value.value<Verdict>().answer)];
    }
    if (column.type == Type::Time && column.look != Look::Date && !value.isNull()) {
        return parseTime(value.toString());
    }
    return column.isNumber() ? value : text;
}

/// The item that a record's name refers to. A job or a task is named after its item.
Record itemNamedBy(Database& database, const Record& record) {
    const Column* name = record.stream().column(field::name);
    return name == nullptr || name->linkColumn.isEmpty() ? record
                                                         : findRecord(database, linkTarget(database, record, *name));
}

QStringList keysToApply(const Query& query, const QStringList& shown) {
    QStringList keys = QStringList{field::kind, field::id} + shown;
    if (std::ranges::any_of(query.streams,
                            [](const Stream* each) { return each->column(field::version) != nullptr; })) {
        keys << field::description << field::projectId << field::ownerId << field::version;
    }
    keys.removeDuplicates();
    return keys;
}

} // namespace

Exporter recordExporter(const QString& name, const QString& caveat, const Query& query, const QList<Column>& shown) {
    QStringList keys;
    QStringList labels;
    for (const Column& column : shown) {
        keys << column.key;
        labels << column.label;
    }
    return {name, caveat, [=](Database& database, const ExportWish& wish) {
                if (wish.style == ExportStyle::WithIds) {
                    return exportRecords(database, query, keysToApply(query, keys), wish.path);
                }
                ShownTable table(keys, labels, wish);
                for (const Record& record : selectRecords(database, query)) {
                    QVariantList cells;
                    for (const QString& key : keys) {
                        const Column* column = record.stream().column(key);
                        cells << (column == nullptr
                                      ? QVariant()
                                      : shownCell(*column, record.value(key), displayText(record, *column)));
                    }
                    table.add(cells, itemNamedBy(database, record));
                }
                return table.save(caveat);
            }};
}

Exporter reportExporter(const QString& name, const QString& caveat, const Table& table, const QStringList& shown) {
    return {name, caveat, [=](Database& database, const ExportWish& wish) {
                if (wish.style == ExportStyle::WithIds) {
                    return exportTable(table, wish.path, caveat);
                }
                QStringList labels;
                for (const QString& key : shown) {
                    labels << table.columns.find(key)->label;
                }
                ShownTable readable(shown, labels, wish);
                for (const QVariantList& row : table.rows) {
                    const auto cell = [&](const QString& key) { return row.value(table.columns.indexOf(key)); };
                    QVariantList cells;
                    for (const QString& key : shown) {
                        const Column& column = *table.columns.find(key);
                        cells << shownCell(column, cell(key), displayText(column, cell(key)));
                    }
                    readable.add(
                        cells, findRecord(database, itemFor(database, cell("kind").toString(), cell("id").toString())));
                }
                return readable.save(caveat);
            }};
}

Exporter exactExporter(const QString& name, const Table& table) {
    return {name, {}, [table](Database&, const ExportWish& wish) { return exportTable(table, wish.path); }, true};
}

} // namespace tw
