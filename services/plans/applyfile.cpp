#include "services/plans/applyfile.h"

#include "services/core/text.h"
#include "services/plans/edits.h"
#include "services/plans/tags.h"
#include "services/tableau/listing.h"
#include "services/transfer/csv.h"
#include "services/transfer/editfile.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace tw {
namespace {

const QStringList fileColumns{"name", "description", "project_id", "parent_project_id", "owner_id", "tags"};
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
    return folded(text) == "(none)" ? QString("")
                                    : (text.startsWith('\'') && guardCell(text.mid(1)) == text ? text.mid(1) : text);
}

const Stream& kindIn(const EditRow& row) {
    const QString text = folded(row.cells.value("kind")).simplified().remove(' ').remove('_');
    for (const Stream* each : streams({"workbooks", "datasources", "flows", "projects", "views", "custom_views"})) {
        if (text == QString(each->kind).remove('_') || text == QString(each->name).remove('_')) {
            return *each;
        }
    }
    throw Error(Fault::BadInput,
                Tr::tr("the kind %1 cannot be edited. Give workbook, datasource, flow, project, view or custom_view.")
                    .arg(inQuotes(row.cells.value("kind"))));
}

class FilePlanner {
public:
    FilePlanner(Site* site, std::stop_token stop) : m_site(site), m_stop(std::move(stop)) {}

    Task<Plan> run(QString path) {
        const QList<EditRow> rows = readEditFile(path);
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
        plan.command = {"apply", {QFileInfo(path).absoluteFilePath()}};
        if (!m_ignored.isEmpty()) {
            plan.notes << Tr::tr("Differences in these columns are ignored: %1. The columns that count are %2.")
                              .arg(m_ignored.join(", "), fileColumns.join(", "));
        }
        co_return plan;
    }

private:
    Task<> addRow(EditRow row) {
        const Stream* kind = &kindIn(row);
        if (!row.cells.contains("id")) {
            throw Error(Fault::BadInput, Tr::tr("the id is empty."));
        }
        const Record cached = co_await m_site->find(kind, row.cells["id"].trimmed(), m_stop);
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
            step.before["version"] = version;
            step.reason = versionConflict(step, item);
            step.status = step.reason.isEmpty() ? StepStatus::Planned : StepStatus::Conflict;
            // The first step gives the item another version.
            if (index > 0) {
                step.before.remove("version");
                step.needs = {0};
            }
        }
        appendSteps(m_steps, steps);
    }

    /// With `checksAll`, a row that changes nothing in the cache is still compared with the server.
    Task<QList<Step>> stepsFor(EditRow row, Record item, bool checksAll) {
        QJsonObject changed;
        QJsonObject same;
        for (const QString& key : fileColumns) {
            const QString column = key == "project_id" && item.stream().kind == "project" ? "parent_project_id" : key;
            if (!row.cells.contains(key) || key == "tags") {
                continue;
            }
            QString value =
                isUnchanged(row.cells[key], item.value(column)) ? item.text(column) : valueIn(row.cells[key]);
            if (key.endsWith("_id") && !value.isEmpty() && value != item.text(column)) {
                const Record target =
                    co_await m_site->find(&stream(key == "owner_id" ? "users" : "projects"), value, m_stop);
                value = target.id();
            }
            if (value != item.text(column)) {
                changed[column] = value;
            } else if (!value.isEmpty() && editableColumns(item.stream()).contains(column)) {
                same[column] = value;
            }
        }
        QList<Step> steps = tagSteps(row, item, checksAll && same.isEmpty() && changed.isEmpty());
        if (!changed.isEmpty() || (checksAll && steps.isEmpty() && !same.isEmpty())) {
            steps.prepend(editStep(m_site->database(), item, changed.isEmpty() ? same : changed));
        }
        co_return steps;
    }

    static QList<Step> tagSteps(const EditRow& row, const Record& item, bool checksAll) {
        if (!row.cells.contains("tags")) {
            return {};
        }
        QStringList wanted = item.tags();
        if (!isUnchanged(row.cells["tags"], item.value("tags"))) {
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
        for (const char* key : {"owner", "owner_name", "project", "project_path", "is_certified", "certification_note",
                                "content_permissions"}) {
            if (row.cells.contains(key) && !isUnchanged(folded(row.cells[key]), folded(item.text(key))) &&
                !m_ignored.contains(key)) {
                m_ignored << key;
            }
        }
    }

    Site* m_site;
    std::stop_token m_stop;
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

} // namespace tw
