#include "tests/support/rig.h"

#include "services/cache/resolve.h"
#include "services/core/text.h"
#include "services/domain/projecttree.h"
#include "services/engine/undo.h"
#include "services/operations/fixes/fixes.h"
#include "services/operations/preview/foresight.h"
#include "services/operations/preview/preview.h"
#include "services/today/review.h"

#include <QRegularExpression>

namespace tw::test {
namespace {

/// What the cache should hold of one item, in the columns that the demo site has a value for.
QStringList disagreements(const Item& item, const Record& record) {
    QStringList found;
    for (const Column& column : record.stream().columns) {
        const QString source = column.sources.value(0).join('/');
        const QString cached = plainText(record.value(column.key));
        const QString wanted = column.key == "tags" ? item.tags.join('|') : item[source];
        const bool isComparable = column.key == "tags" || item.fields.contains(source) || column.key.endsWith("_id");
        if (!source.isEmpty() && isComparable && cached != wanted) {
            found << QString("%1 %2: %3 is '%4', not '%5'")
                         .arg(kindName(record.kind()), item.name(), column.key, cached, wanted);
        }
    }
    return found;
}

QStringList itemListsOf(const Stream& each, Content& content) {
    QStringList rows;
    for (const Stream* parents : streams(each.needs)) {
        for (const Item& parent : content[parents->path.mid(1)].items()) {
            for (const QString& member : parent.members) {
                if (content["users"].find(member) != nullptr) {
                    rows << parent.id() + '|' + member;
                }
            }
            for (const Item& connection : parent.connections) {
                rows << parent.id() + '|' + connection.id();
            }
        }
    }
    rows.sort();
    return rows;
}

} // namespace

Rig::Rig(const demo::Options& options) : server(options), connection(server.connection()) {
    reopen();
}

void Rig::reopen() {
    site.reset();
    site = std::make_unique<Site>(connection, secrets, cachePath());
}

QStringList Rig::sync(const QStringList& only, Depth depth) const {
    QStringList incomplete;
    for (const StreamStatus& status :
         runToEnd(syncSite(site.get(), {.depth = depth, .only = streamsNamed(only)}, {}))) {
        if (status.isIncomplete()) {
            incomplete << status.stream->name + ": " + stateName(status.state);
        }
    }
    return incomplete;
}

QList<AgendaRow> Rig::today(Depth depth) const {
    runToEnd(syncAndReview(site.get(), {.depth = depth}, Policy(), {}));
    return agendaOf(database(), {}).rows;
}

Plan Rig::apply(const Plan& plan) const {
    return runToEnd(applyPlan(site.get(), plan, {.patience = patience}, {}));
}

Plan Rig::previewAndApply(const Plan& plan) const {
    return apply(previewPlan(database(), plan));
}

Plan Rig::plan(const QString& command, const Inputs& inputs) const {
    return runToEnd(planOperation(site.get(), catalog()[command], inputs, {}));
}

Plan Rig::fixOf(const QString& rule, const Record& target, const Policy& policy) const {
    Inputs inputs;
    inputs.setItems(findingsInput, itemsOf(database(), runAudits(database(), policy, {rule}).first().findings));
    const Operation fix = fixFor(catalog(), {rule, policy.limitsFor(rule)})->operation;
    if (std::ranges::count(fix.parameters, input::destination.name, &Parameter::name) > 0) {
        inputs.set(input::destination, target);
    }
    return runToEnd(planOperation(site.get(), fix, inputs, {}));
}

Plan Rig::undoOf(const QString& planId) const {
    const Plan undo = runToEnd(planUndo(site.get(), &catalog().types, {.planId = planId, .patience = patience}, {}));
    return withHarmsAllowed(runToEnd(foreseePlan(site.get(), undo, {}, {})), {});
}

QList<Record> Rig::all(const QString& streamName) const {
    return selectRecords(database(), queryOf(streamNamed(streamName).kind));
}

QList<Record> Rig::all(const QString& streamName, const QString& key, const QVariant& value) const {
    return selectRecords(database(), queryOf(streamNamed(streamName).kind, {{{key}, Filter::Test::Equals, value}}));
}

Record Rig::named(const QString& streamName, const QString& name) const {
    return resolve(database(), streamNamed(streamName), name);
}

Record Rig::freeWorkbook() const {
    const ProjectTree tree(all("projects"));
    for (const Record& book : all("workbooks")) {
        if (!book[field::projectId].isEmpty() && tree.lockOver(book[field::projectId]).isEmpty() &&
            book[field::showTabs] == false) {
            return book;
        }
    }
    throw std::runtime_error("This demo site has no such workbook.");
}

QStringList Rig::sql(const QString& query) const {
    QStringList rows;
    for (const QVariantList& row : runToEnd(awaited(site->ask(queryResult, query, maxSqlRows))).table.rows) {
        rows << QVariant(row).toStringList().join('|');
    }
    return rows;
}

Item Rig::truth(const QString& path, const QString& id) {
    Item found;
    server.edit([&](Content& content) {
        if (const Item* item = content[path].find(id)) {
            found = *item;
        }
    });
    return found;
}

void Rig::change(const QString& path, const QString& id, const QMap<QString, QString>& fields) {
    server.edit([&](Content& content) {
        Item& item = demo::existing(content, path, id);
        item.fields.insert(fields);
        item.fields["updatedAt"] = isoNow();
    });
}

QStringList Rig::requests(const QString& match) {
    QStringList lines;
    for (const demo::DemoSite::Logged& each : server.takeLog()) {
        lines << each.line;
    }
    return lines.filter(QRegularExpression(match));
}

void Rig::waitForRequest(const QString& match) {
    for (const QDeadlineTimer deadline(60'000); requests(match).isEmpty(); runToEnd(sleepFor(Milliseconds(20), {}))) {
        if (deadline.hasExpired()) {
            throw std::runtime_error("No request came like " + match.toStdString());
        }
    }
}

QStringList Rig::differences() {
    Content content;
    server.edit([&content](Content& live) { content = live; });
    QStringList found;
    for (const Stream& each : allStreams()) {
        if (each.fetcher == Fetcher::PerItem &&
            sql("SELECT parent_id, id FROM " + each.name + " ORDER BY 1, 2") != itemListsOf(each, content)) {
            found << each.name + " differ";
        }
        if (each.fetcher != Fetcher::List || each.onDemand ||
            statusOf(database(), each).state == StreamState::Unavailable) {
            continue;
        }
        const QList<Item>& items = content[each.path.mid(1)].items();
        if (rowCount(database(), each) != items.size()) {
            found << QString("%1: %2 rows, not %3").arg(each.name).arg(rowCount(database(), each)).arg(items.size());
        }
        for (const Item& item : items) {
            const Record record = findRecord(database(), {&each, item.id()});
            found << (record.isNull() ? QStringList{kindName(each.kind) + " missing: " + item.name()}
                                      : disagreements(item, record));
        }
    }
    return found;
}

QList<const Stream*> streamsNamed(const QStringList& names) {
    QList<const Stream*> found;
    for (const QString& name : names) {
        found << &streamNamed(name);
    }
    return found;
}

Plan planCertify(const Rig& rig, const QList<Record>& sources, bool certified, const QString& note) {
    return rig.plan("certify",
                    Inputs().setItems("ID", sources).setTexts("--note", {note}).setFlag("--off", !certified));
}

Inputs promoting(const QList<Record>& items, Site* from, const Record& project) {
    const auto connect = [from](const std::stop_token&) { return lend(from); };
    return Inputs().setItems("ID", items).setItems("--project", QList{project}).setOtherSite({"Test", connect});
}

QString outcome(const Plan& plan) {
    QStringList statuses;
    for (const Step& step : plan.steps) {
        statuses << statusName(step.status);
    }
    return statuses.join(' ');
}

QStringList columnOf(const Report& report, const QString& key, const QMap<QString, QString>& where) {
    QStringList values;
    for (const QVariantList& row : report.table.rows) {
        const auto text = [&](const QString& column) {
            return plainText(row.at(report.table.columns.indexOf(column)));
        };
        if (std::ranges::all_of(where.keys(), [&](const QString& column) { return text(column) == where[column]; })) {
            values << text(key);
        }
    }
    return values;
}

Mishap refusing(const QString& match, int code, int times) {
    return {.match = match, .answer = demo::refusalAnswer({code, "Refused by the test"}), .times = times};
}

Mishap gatewayPage(const QString& match, int status, int times) {
    return {.match = match,
            .answer = {status, "<!DOCTYPE html><html><h1>Gateway</h1></html>", "text/html"},
            .times = times};
}

Mishap throttling(const QString& match, const QByteArray& seconds) {
    Mishap mishap = refusing(match, 429000, 1);
    mishap.answer.headers["Retry-After"] = seconds;
    return mishap;
}

Task<QString> MemorySecrets::read(QString key, std::stop_token /*stop*/) {
    check();
    co_return entries.value(key);
}

Task<> MemorySecrets::write(QString key, QString value, std::stop_token /*stop*/) {
    check();
    entries[key] = value;
    entries.removeIf([](const auto& entry) { return entry.value().isEmpty(); });
    co_return;
}

void MemorySecrets::check() const {
    if (!works) {
        throw Error(Fault::Keychain, "The system keychain cannot be used (there is none).");
    }
}

} // namespace tw::test
