#include "services/operations/content/applyfile.h"

#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/formats/editfile.h"
#include "services/lineage/lookup.h"
#include "services/operations/common/operation.h"
#include "services/operations/content/edit.h"
#include "services/operations/content/editcells.h"
#include "services/operations/tags/tags.h"
#include "services/tableau/listing.h"

#include <QFileInfo>
#include <QUuid>

namespace tw {
namespace {

const QStringList fileColumns{field::name,    field::description, field::projectId, field::parentProjectId,
                              field::ownerId, field::tags};
const Kinds fileKinds{Kind::Workbook, Kind::Datasource, Kind::Flow,          Kind::Project,
                      Kind::View,     Kind::CustomView, Kind::DatabaseTable, Kind::DatabaseColumn};
constexpr qsizetype mostProblems = 10;

/// Each Tabwarden report has one of these columns. A report shows how things were when it was made, and may have no
/// version column.
const QStringList reportColumns{"evidence", "certainty", "seen_at", "allowed", "plan_id"};

/// The row's kind of item. Null if a file cannot edit that kind.
const Stream* kindIn(const EditRow& row) {
    const QString text = folded(row.cells.value("kind")).simplified().remove(' ').remove('_');
    for (const Stream* each : streams(fileKinds)) {
        if (text == kindName(each->kind).remove('_') || text == QString(each->name).remove('_')) {
            return each;
        }
    }
    return nullptr;
}

/// The row still has the values that it was exported with.
bool isUntouched(const EditRow& row, const Stream& kind) {
    const auto text = [&row](const QString& key) { return textInCell(row.cells.value(key)); };
    return row.cells.value("version").trimmed().toLower() ==
           fingerprintOf(
               text(field::tags).split('|', Qt::SkipEmptyParts),
               {text(field::name), text(field::description), text(placeColumn(kind.kind)), text(field::ownerId)});
}

void requireEditableColumn(const QStringList& columns) {
    if (std::ranges::find_first_of(columns, fileColumns) == columns.end()) {
        throw Error(
            Fault::BadInput,
            Tr::tr(
                "The file has no column that can be edited. Its columns are: %1. It needs at least one of these: %2.")
                .arg(someOf(columns, mostProblems), fileColumns.join(", ")));
    }
}

/// The columns that no Tabwarden export has, so that the person must have added them.
QStringList foreignColumns(QStringList columns) {
    columns.removeIf([](const QString& key) {
        return key.isEmpty() || key == field::kind || key == u"workbooks" ||
               std::ranges::any_of(streams(fileKinds),
                                   [&key](const Stream* kind) { return kind->column(key) != nullptr; });
    });
    return columns;
}

/// A spreadsheet's user may well mean several tags by "a, b".
void warnOfListsAsTags(QList<Step>& steps) {
    for (Step& step : steps) {
        const Effect effect = step.effect();
        const auto* edit = std::get_if<TagEdit>(&effect);
        if (edit != nullptr && edit->added.join(QString()).replace(';', ',').contains(',')) {
            step.warning = Tr::tr("A comma or semicolon does not separate tags, so the text on both sides of it "
                                  "becomes one tag. To give several tags, put | between them.");
        }
    }
}

class FilePlanner {
public:
    FilePlanner(Site* site, std::stop_token stop) : m_site(site), m_stop(std::move(stop)) {}

    Task<Plan> run(QString path) {
        const auto reading = QtConcurrent::run(EditFile::read, path, TableLayout());
        const EditFile file = co_await reading;
        requireEditableColumn(file.columns());
        m_isReport = std::ranges::find_first_of(file.columns(), reportColumns) != file.columns().end();
        const auto resolving =
            m_site->cache().read([&file](Database& database) { return resolveNames(database, file); });
        m_resolvers = co_await resolving;
        QStringList problems;
        for (qsizetype index = 0; index < file.size(); ++index) {
            const EditRow row = file.row(index);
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
            throw Error(
                Fault::BadInput,
                Tr::tr("%1\nNothing was changed. Correct the file, and apply it again.").arg(problems.join('\n')));
        }
        warnOfListsAsTags(m_steps);
        Plan plan = makePlan(Tr::tr("Apply %1").arg(QFileInfo(path).fileName()), m_steps);
        plan.commands = {{"apply", {QFileInfo(path).absoluteFilePath()}}};
        plan.fallsShort = m_lostEdits;
        if (!m_gone.isEmpty()) {
            plan.notes << Tr::tr("These lines are left out, because their item, or the project or owner that they "
                                 "name, no longer exists: %1.")
                              .arg(someOf(m_gone, mostProblems));
        }
        if (!m_retyped.isEmpty()) {
            plan.notes << Tr::tr("These values are left unchanged, because a spreadsheet program seems to have retyped "
                                 "them automatically: %1. If you do want such a value, put an apostrophe before it.")
                              .arg(someOf(m_retyped, mostProblems));
        }
        if (!m_ignored.isEmpty()) {
            plan.notes << Tr::tr("Differences in these columns are ignored: %1. The columns that can be edited are %2.")
                              .arg(m_ignored.join(", "), fileColumns.join(", "));
        }
        if (const QStringList foreign = foreignColumns(file.columns()); !m_isReport && !foreign.isEmpty()) {
            plan.notes << Tr::tr("These columns are not read: %1. The columns that can be edited are %2.")
                              .arg(someOf(foreign, mostProblems), fileColumns.join(", "));
        }
        co_return plan;
    }

private:
    /// All the names of one kind are looked up together.
    static std::map<Kind, Resolver> resolveNames(Database& database, const EditFile& file) {
        QHash<Kind, QSet<QString>> texts;
        const auto collect = [&texts](Kind kind, const QString& cell) {
            if (!cell.isEmpty()) {
                texts[kind] << cell.trimmed() << textInCell(cell)
                            << cell.trimmed().mid(cell.trimmed().startsWith('\'') ? 1 : 0);
            }
        };
        for (qsizetype index = 0; index < file.size(); ++index) {
            const EditRow row = file.row(index);
            if (const Stream* kind = kindIn(row); kind != nullptr && !assetKinds.contains(kind->kind)) {
                texts[kind->kind] << row.cells.value(field::id).trimmed();
            }
            collect(Kind::Project, row.cells.value(field::projectId));
            collect(Kind::Project, row.cells.value(field::parentProjectId));
            collect(Kind::User, row.cells.value(field::ownerId));
        }
        std::map<Kind, Resolver> resolvers;
        for (const auto& [kind, all] : texts.asKeyValueRange()) {
            resolvers.try_emplace(kind, database, stream(kind), all.values());
        }
        return resolvers;
    }

    /// Also notes the text, for the premise that it still names the item.
    Task<Record> find(Kind kind, QString text) {
        if (assetKinds.contains(kind)) {
            const Record asset = co_await m_site->ask(findAsset, kind, text);
            if (asset.isNull()) {
                throw Error(Fault::BadInput,
                            Tr::tr("Tableau Catalog has no %1 %2. Check the spelling, or sync if it is new.")
                                .arg(kindName(kind), inQuotes(text)));
            }
            co_return asset;
        }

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
        const QString version = row.cells.value("version").trimmed().toLower();
        const QString id = row.cells[field::id].trimmed();
        const auto [cached, notFound] = co_await attempt(find(kind->kind, id));
        if (notFound && notFound->fault() == Fault::BadInput && !version.isEmpty() && !QUuid::fromString(id).isNull()) {
            m_gone << Tr::tr("line %1").arg(row.line);
            m_lostEdits = m_lostEdits || !isUntouched(row, *kind);
            co_return;
        }
        if (notFound) {
            throw Error(*notFound);
        }
        Record item = cached;
        if (assetKinds.contains(kind->kind) && !version.isEmpty() && isUntouched(row, *kind)) {
            co_return;
        }
        // The step for a table or column compares its description with Tableau's by itself.
        if (!version.isEmpty() && !assetKinds.contains(kind->kind)) {
            item = co_await current(cached);
        }
        auto [steps, error] = co_await attempt(stepsFor(row, item, version.isEmpty()));
        if (error && error->fault() == Fault::BadInput && isUntouched(row, *kind)) {
            m_gone << Tr::tr("line %1").arg(row.line);
        } else if (error) {
            throw Error(*error);
        }
        // An audit has a row for each finding, so an item can be there twice with nothing edited.
        if (const qsizetype first =
                steps.isEmpty() && !version.isEmpty() ? 0 : std::exchange(m_lines[cached.id()], row.line);
            first != 0) {
            throw Error(
                Fault::BadInput,
                Tr::tr("%1 is also on line %2. Keep one row for it.").arg(inQuotes(id), QString::number(first)));
        }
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
            if (row.cells.contains(key) && isRetypedCell(row.cells[key], item.value(column))) {
                m_retyped << Tr::tr("line %1 (%2 instead of %3)")
                                 .arg(QString::number(row.line), inQuotes(row.cells[key].left(40)),
                                      inQuotes(plainText(item.value(column)).left(40)));
            }
            if (!row.cells.contains(key) || key == field::tags) {
                continue;
            }
            QString value = wantedValue(row.cells[key], item.value(column));
            if (key.endsWith("_id") && !value.isEmpty() && value != item.text(column)) {
                const Kind kind = key == field::ownerId ? Kind::User : Kind::Project;
                const Record target = co_await find(kind, value);
                value = target.id();
            }
            // An export of tables or columns already has their descriptions, so an old one would bring those back.
            const bool mayBeOldExport = assetKinds.contains(item.kind())
                                            ? row.cells.contains(field::path) && !item.text(column).isEmpty()
                                            : m_isReport && key != field::description;
            if (value != item.text(column) && checksAll && mayBeOldExport) {
                throw Error(
                    Fault::BadInput,
                    Tr::tr("its %1 differs from the item's, and this report has no version column to tell whether you "
                           "or someone else changed it. Remove the column that differs, or edit a fresh export.")
                        .arg(key));
            }
            if (value != item.text(column)) {
                changed.set(column, value);
            } else if (!value.isEmpty() && (assetKinds.contains(item.kind())
                                                ? key == field::description && !row.cells[key].trimmed().isEmpty()
                                                : editableColumns(item.kind()).contains(column))) {
                same.set(column, value);
            }
        }
        QList<Step> steps = tagSteps(row, item, checksAll && same.isEmpty() && changed.isEmpty());
        if (!changed.isEmpty() || (checksAll && steps.isEmpty() && !same.isEmpty())) {
            const auto planning =
                m_site->cache().read([this, item, values = changed.isEmpty() ? same : changed](Database& database) {
                    return EditPlanner(database, m_known).step(item, values);
                });
            const Step step = co_await planning;
            steps.prepend(step);
        }
        co_return steps;
    }

    static QList<Step> tagSteps(const EditRow& row, const Record& item, bool checksAll) {
        if (!row.cells.contains("tags")) {
            return {};
        }
        const QStringList wanted = wantedTags(row.cells["tags"], item.tags());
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
            // A row that is missing from it is compared with the cache, and then by its step with the server.
            const ListedRows list = co_await readListEvenInPart(&m_site->session(), request);
            QHash<QString, Record>& byId = m_listed[&cached.stream()];
            for (const Record& each : list.records) {
                byId[each.id()] = each;
            }
        }
        const Record listed = m_listed[&cached.stream()].value(cached.id(), cached);
        if (supersedes(listed, cached)) {
            co_return listed;
        }
        const bool listMayLag = co_await m_site->ask(wasWrittenLately, cached.id());
        co_return listMayLag ? cached : listed;
    }

    /// Notes the edited columns that are ignored, though a person might expect them to be applied.
    void noteIgnored(const EditRow& row, const Record& item) {
        for (const QString& key : QStringList{field::ownerName, field::projectPath, field::isCertified,
                                              field::certificationNote, field::contentPermissions}) {
            if (row.cells.contains(key) && !isUnchangedCell(folded(row.cells[key]), folded(item.text(key))) &&
                !m_ignored.contains(key)) {
                m_ignored << key;
            }
        }
    }

    Site* m_site;
    std::stop_token m_stop;
    std::shared_ptr<EditPlanner::Known> m_known = std::make_shared<EditPlanner::Known>();
    std::map<Kind, Resolver> m_resolvers;
    /// The items that the current row names.
    QList<ChosenItem> m_chosen;
    QList<Step> m_steps;
    QHash<QString, qsizetype> m_lines;
    QHash<const Stream*, QHash<QString, Record>> m_listed;
    bool m_isReport = false;
    // For the notes.
    QStringList m_ignored;
    QStringList m_gone;
    QStringList m_retyped;
    /// A row that was left out may have been edited.
    bool m_lostEdits = false;
};

} // namespace

Task<Plan> planEditFile(Site* site, QString path, std::stop_token stop) {
    FilePlanner planner(site, std::move(stop));
    co_return co_await planner.run(path);
}

void declareEditFiles(Catalog& catalog) {
    Operation operation{.command = "apply",
                        .help = Tr::tr("Make the edits in a CSV or xlsx file, such as an exported list")};
    operation.entries = {{.id = "applyFile",
                          .text = Tr::tr("Apply a file of edits…"),
                          .title = Tr::tr("Apply a file of edits"),
                          .menu = Menu::Files,
                          .icon = "filetype-csv"}};
    operation.note =
        Tr::tr("Export a table of content with ids, change name, description, project_id, owner_id or tags in a "
               "spreadsheet, and save it as CSV or .xlsx. An empty cell keeps the value, and (none) clears it. Put | "
               "between tags.");
    const auto file = operation.file(
        {.name = input::file,
         .help =
             Tr::tr("A file with the columns kind and id, and any of name, description, project_id, owner_id and tags"),
         .label = Tr::tr("File"),
         .fieldName = "file",
         .fileFilter = Tr::tr("Spreadsheets (*.xlsx *.csv *.tsv *.txt)")});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planEditFile(site, in[file], stop);
    };
    catalog.operations << operation;
}

} // namespace tw
