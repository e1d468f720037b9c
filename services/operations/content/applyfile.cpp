#include "services/operations/content/applyfile.h"

#include "services/core/text.h"
#include "services/formats/csv.h"
#include "services/formats/editfile.h"
#include "services/operations/common/operation.h"
#include "services/operations/content/edit.h"
#include "services/operations/tags/tags.h"
#include "services/tableau/listing.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace tw {
namespace {

const QStringList fileColumns{field::name,    field::description, field::projectId, field::parentProjectId,
                              field::ownerId, field::tags};
const Kinds fileKinds{Kind::Workbook, Kind::Datasource, Kind::Flow, Kind::Project, Kind::View, Kind::CustomView};
constexpr qsizetype mostProblems = 10;

/// As it reads after a spreadsheet has had it.
QString comparable(QString text) {
    return text.replace("\r\n", "\n").replace('\r', '\n').trimmed();
}

bool isUnchanged(const QString& cell, const QVariant& value) {
    return comparable(cell) == comparable(plainText(value)) ||
           comparable(cell) == comparable(guardCell(plainText(value)));
}

QString valueIn(const QString& cell) {
    const QString text = cell.trimmed();
    if (text.contains(QChar::ReplacementCharacter)) {
        throw Error(
            Fault::BadInput,
            Tr::tr("%1 holds characters that are not UTF-8. Save the file as “CSV UTF-8”.").arg(inQuotes(text)));
    }
    if (folded(text) == "(none)") {
        return "";
    }
    return text.startsWith('\'') && guardCell(text.mid(1)) == text ? text.mid(1) : text;
}

/// Null if it is none that a file can edit.
const Stream* kindIn(const EditRow& row) {
    const QString text = folded(row.cells.value("kind")).simplified().remove(' ').remove('_');
    for (const Stream* each : streams(fileKinds)) {
        if (text == kindName(each->kind).remove('_') || text == QString(each->name).remove('_')) {
            return each;
        }
    }
    return nullptr;
}

class FilePlanner {
public:
    FilePlanner(Site* site, std::stop_token stop) : m_site(site), m_stop(std::move(stop)), m_edits(site->database()) {}

    Task<Plan> run(QString path) {
        const QList<EditRow> rows = readEditFile(path);
        resolveNames(rows);
        QStringList problems;
        for (const EditRow& row : rows) {
            const std::optional<Error> error = co_await attempt(addRow(row));
            if (error && error->fault() != Fault::BadInput) {
                throw Error(*error);
            }
            if (error && (problems << Tr::tr("Line %1: %2").arg(QString::number(row.line), error->message())).size() ==
                             mostProblems) {
                break;
            }
        }
        if (!problems.isEmpty()) {
            throw Error(Fault::BadInput,
                        Tr::tr("%1\nNothing was changed. Mend the file, and apply it again.").arg(problems.join('\n')));
        }
        Plan plan = makePlan(Tr::tr("Apply %1").arg(QFileInfo(path).fileName()), m_steps);
        plan.commands = {{"apply", {QFileInfo(path).absoluteFilePath()}}};
        if (!m_ignored.isEmpty()) {
            plan.notes << Tr::tr("Differences in these columns are ignored: %1. The columns that count are %2.")
                              .arg(m_ignored.join(", "), fileColumns.join(", "));
        }
        co_return plan;
    }

private:
    /// All the names of one kind are looked up together.
    void resolveNames(const QList<EditRow>& rows) {
        QHash<Kind, QStringList> texts;
        const auto collect = [&texts](Kind kind, const QString& cell) {
            if (!cell.isEmpty() && !cell.contains(QChar::ReplacementCharacter)) {
                texts[kind] << cell.trimmed() << valueIn(cell);
            }
        };
        for (const EditRow& row : rows) {
            if (const Stream* kind = kindIn(row)) {
                texts[kind->kind] << row.cells.value(field::id).trimmed();
            }
            collect(Kind::Project, row.cells.value(field::projectId));
            collect(Kind::Project, row.cells.value(field::parentProjectId));
            collect(Kind::User, row.cells.value(field::ownerId));
        }
        for (const auto& [kind, all] : texts.asKeyValueRange()) {
            m_resolvers.try_emplace(kind, m_site->database(), stream(kind), all);
        }
    }

    /// Also notes the text, for the premise that it still names the item.
    Task<Record> find(Kind kind, QString text) {
        const Record item = co_await m_site->find(&m_resolvers.at(kind), text, m_stop);
        m_chosen.append({item, text});
        co_return item;
    }

    Task<> addRow(EditRow row) {
        const Stream* kind = kindIn(row);
        if (kind == nullptr) {
            throw Error(Fault::BadInput, Tr::tr("the kind %1 cannot be edited. Give one of: %2.")
                                             .arg(inQuotes(row.cells.value(field::kind)), kindNames(fileKinds)));
        }
        m_chosen.clear();
        if (!row.cells.contains("id")) {
            throw Error(Fault::BadInput, Tr::tr("the id is empty."));
        }
        const Record cached = co_await find(kind->kind, row.cells[field::id].trimmed());
        if (const qsizetype first = std::exchange(m_lines[cached.id()], row.line); first != 0) {
            throw Error(
                Fault::BadInput,
                Tr::tr("%1 is also on line %2. Keep one row for it.").arg(inQuotes(row.cells["id"])).arg(first));
        }
        const QString version = row.cells.value("version").trimmed().toLower();
        Record item = cached;
        if (!version.isEmpty()) {
            item = co_await current(cached);
        }
        QList<Step> steps = co_await stepsFor(row, item, version.isEmpty());
        if (version.isEmpty() || version == versionOf(item)) {
            noteIgnored(row, cached);
        }
        for (qsizetype index = 0; index < steps.size() && !version.isEmpty(); ++index) {
            Step& step = steps[index];
            if (version != versionOf(item)) {
                step.status = StepStatus::Conflict;
                step.reason = changedSinceExport();
            }
            // The first step gives the item another version.
            if (index == 0) {
                step.change->expectVersion(version);
            } else {
                step.needs = {0};
            }
        }
        addNamePremises(steps, m_chosen, true);
        appendSteps(m_steps, steps);
    }

    /// With `checksAll`, a row that changes nothing in the cache is still compared with the server.
    Task<QList<Step>> stepsFor(EditRow row, Record item, bool checksAll) {
        Values changed;
        Values same;
        for (const QString& key : fileColumns) {
            const QString column = key == field::projectId ? QString(placeColumn(item.kind())) : key;
            if (!row.cells.contains(key) || key == field::tags) {
                continue;
            }
            QString value =
                isUnchanged(row.cells[key], item.value(column)) ? item.text(column) : valueIn(row.cells[key]);
            if (key.endsWith("_id") && !value.isEmpty() && value != item.text(column)) {
                const Kind kind = key == field::ownerId ? Kind::User : Kind::Project;
                const Record target = co_await find(kind, value);
                value = target.id();
            }
            if (value != item.text(column)) {
                changed.set(column, value);
            } else if (!value.isEmpty() && editableColumns(item.kind()).contains(column)) {
                same.set(column, value);
            }
        }
        QList<Step> steps = tagSteps(row, item, checksAll && same.isEmpty() && changed.isEmpty());
        if (!changed.isEmpty() || (checksAll && steps.isEmpty() && !same.isEmpty())) {
            steps.prepend(m_edits.step(item, changed.isEmpty() ? same : changed));
        }
        co_return steps;
    }

    static QList<Step> tagSteps(const EditRow& row, const Record& item, bool checksAll) {
        if (!row.cells.contains("tags")) {
            return {};
        }
        QStringList wanted = item.tags();
        if (!isUnchanged(row.cells["tags"], item.value(field::tags))) {
            wanted = valueIn(row.cells["tags"]).split(QRegularExpression(R"(\s*\|\s*)"), Qt::SkipEmptyParts);
        }
        QStringList unwanted = item.tags();
        unwanted.removeIf([&wanted](const QString& tag) { return wanted.contains(tag); });
        const QList<Step> steps = planRetag({item}, wanted, unwanted).steps;
        return steps.isEmpty() && checksAll && !wanted.isEmpty() ? planAddTags({item}, wanted).steps : steps;
    }

    /// From one reading of the server's list, so that the rows that were not touched need no call each.
    Task<Record> current(Record cached) {
        if (!m_listed.contains(&cached.stream())) {
            co_await m_site->open(m_stop);
            const ListRequest request{.stream = &cached.stream(), .stop = m_stop};
            const WholeList list = co_await readWholeList(&m_site->session(), request);
            QHash<QString, Record>& byId = m_listed[&cached.stream()];
            for (const Record& each : list.records) {
                byId[each.id()] = each;
            }
        }
        const Record listed = m_listed[&cached.stream()].value(cached.id(), cached);
        co_return wasWrittenLately(m_site->database(), cached.id()) && !supersedes(listed, cached) ? cached : listed;
    }

    /// Those that a person might expect to count.
    void noteIgnored(const EditRow& row, const Record& item) {
        for (const QString& key :
             QStringList{"owner", field::ownerName, "project", field::projectPath, field::isCertified,
                         field::certificationNote, field::contentPermissions}) {
            if (row.cells.contains(key) && !isUnchanged(folded(row.cells[key]), folded(item.text(key))) &&
                !m_ignored.contains(key)) {
                m_ignored << key;
            }
        }
    }

    Site* m_site;
    std::stop_token m_stop;
    EditPlanner m_edits;
    std::map<Kind, Resolver> m_resolvers;
    /// The items that the current row names.
    QList<ChosenItem> m_chosen;
    QList<Step> m_steps;
    QHash<QString, qsizetype> m_lines;
    QHash<const Stream*, QHash<QString, Record>> m_listed;
    QStringList m_ignored;
};

} // namespace

Task<Plan> planEditFile(Site* site, QString path, std::stop_token stop) {
    FilePlanner planner(site, std::move(stop));
    co_return co_await planner.run(path);
}

void declareEditFiles(Catalog& catalog) {
    Operation operation{.command = "apply", .help = Tr::tr("Make the edits in a CSV file, such as an exported list")};
    operation.entries = {{.id = "applyFile",
                          .text = Tr::tr("Apply a file of edits…"),
                          .title = Tr::tr("Apply a file of edits"),
                          .icon = "filetype-csv"}};
    operation.note = Tr::tr("Export a table of content, change name, description, project_id, owner_id or tags in a "
                            "spreadsheet, and save it as CSV. An empty cell keeps the value, and (none) clears it.");
    const auto file =
        operation.file({.name = "FILE",
                        .help = Tr::tr("kind and id, then any of name, description, project_id, owner_id and tags"),
                        .label = Tr::tr("File"),
                        .fieldName = "file",
                        .fileFilter = Tr::tr("CSV (*.csv *.tsv *.txt)")});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planEditFile(site, in[file], stop);
    };
    catalog.operations << operation;
}

} // namespace tw
