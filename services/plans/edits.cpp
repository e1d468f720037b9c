#include "services/plans/edits.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/plans/action.h"
#include "services/plans/overwrites.h"
#include "services/plans/rules.h"
#include "services/tableau/listing.h"

#include <QCryptographicHash>

namespace tw {
namespace {

QString shownValue(Database& database, const Stream& kind, const QString& key, const QString& value) {
    if (key == "owner_id") {
        const Record user = findRecord(database, {&stream("users"), value});
        return user.isNull() ? Tr::tr("another user")
                             : (user.text("full_name").isEmpty() ? user.name() : user.text("full_name"));
    }
    if (key.endsWith("project_id")) {
        const QString path = findRecord(database, {&stream("projects"), value}).text("path");
        const QString none = kind.kind == "project" ? Tr::tr("the top level") : Tr::tr("a personal space");
        return value.isEmpty() ? none : (path.isEmpty() ? Tr::tr("another project") : inQuotes(path));
    }
    if (key == "content_permissions") {
        return inQuotes(modeLabel(modeOf(withValues(Record(kind), {{key, value}}))));
    }
    return key == "site_role" ? roleLabel(value) : (value.isEmpty() ? Tr::tr("none") : inQuotes(value));
}

QString describeEdit(Database& database, const Step& step) {
    static const QHash<QString, QString> wordings{{"name", Tr::tr("Rename from %1 to %2.")},
                                                  {"project_id", Tr::tr("Move from %1 to %2.")},
                                                  {"parent_project_id", Tr::tr("Move from %1 to %2.")},
                                                  {"content_permissions", Tr::tr("Change permissions from %1 to %2.")}};
    QStringList sentences;
    for (const QString& key : editableColumns(*step.item.stream)) {
        const auto shown = [&](const QJsonObject& values) {
            return shownValue(database, *step.item.stream, key, values[key].toString());
        };
        if (!step.after.contains(key) ||
            (key == "is_certified" && step.after.size() > 1 && step.before[key] == step.after[key])) {
            continue;
        }
        if (key != "is_certified" && (!step.before.contains(key) || step.before[key] == step.after[key])) {
            sentences
                << Tr::tr("Set the %1 to %2.").arg(step.item.stream->column(key)->label.toLower(), shown(step.after));
        } else if (key == "is_certified") {
            sentences << (step.after[key] == "true" ? Tr::tr("Certify it.") : Tr::tr("Take its certification away."));
        } else {
            sentences << wordings
                             .value(key, Tr::tr("Change the %1 from %2 to %3.")
                                             .arg(step.item.stream->column(key)->label.toLower(), "%1", "%2"))
                             .arg(shown(step.before), shown(step.after));
        }
    }
    return sentences.join(' ');
}

QString editActionName(const Stream& stream, const QJsonObject& after) {
    static const QHash<QString, QString> names{{"project_id", "move"},
                                               {"owner_id", "owner"},
                                               {"site_role", "role"},
                                               {"name", "rename"},
                                               {"description", "describe"}};
    if (stream.kind == "project" && after.keys() != QStringList{"owner_id"}) {
        return "project_update";
    }
    return after.contains("is_certified") ? "certify"
                                          : (after.size() == 1 ? names.value(after.begin().key(), "update") : "update");
}

class Edit : public Action {
public:
    bool isInEffect(const Step& step, const Seen& current) const override {
        return !current.item.isNull() && std::ranges::all_of(step.after.keys(), [&](const QString& key) {
            return current.item.text(key) == step.after[key].toString();
        });
    }

    Task<QString> conflict(StepCall call, Seen current) const override {
        const Step& step = call.step;
        if (current.item.isNull()) {
            co_return deletedMeanwhile();
        }
        for (const QString& key : step.after.keys()) {
            const QString value = current.item.text(key);
            if (step.before.contains(key) && value != step.before[key].toString() &&
                value != step.after[key].toString()) {
                co_return changedMeanwhile(key, current.item);
            }
        }
        co_return isInEffect(step, current) ? QString() : versionConflict(step, current.item);
    }

    Task<QJsonObject> save(StepCall call, Seen current) const override {
        QJsonObject saved;
        for (const QString& key : call.step.after.keys()) {
            saved[key] = current.item.text(key);
        }
        if (const QJsonArray rules = co_await readRulesAtRisk(call, current.item); !rules.isEmpty()) {
            saved["overwritten"] = rules;
        }
        co_return saved;
    }

    Task<std::optional<Seen>> send(StepCall call, Seen /*current*/) const override {
        const Request request{.method = "PUT",
                              .path = itemPath(call.step.item),
                              .body = writeXml({elementFor(*call.step.item.stream, call.step.after)})};
        const std::optional<Seen> reply = co_await call.writeItem(request);
        // Tableau's reply about other kinds leaves out columns, or echoes values that it ignored. Projects cannot be
        // read singly.
        co_return call.step.item.stream->kind == "project" ? reply : std::nullopt;
    }

    QList<Step> reverse(Database& database, const Step& step) const override {
        Step back{step.action, step.item, step.after["name"].toString(step.name), step.after};
        for (const QString& key : step.after.keys()) {
            back.after[key] = step.before[key];
        }
        // Nothing moves into a personal space, and an owner that was never known cannot be named.
        for (const char* key : {"project_id", "owner_id"}) {
            if (back.after.value(key) == "") {
                back.after.remove(key);
            }
        }
        if (back.after.isEmpty()) {
            return {};
        }
        back.summary = describeEdit(database, back);
        QList<Step> steps{back};
        for (const QJsonValue saved : step.before["overwritten"].toArray()) {
            steps << restoreRulesStep(saved);
            steps.last().needs = {0};
        }
        return steps;
    }
};

} // namespace

Step editStep(Database& database, const Record& item, const QJsonObject& after) {
    const Stream& kind = item.stream();
    Step step{editActionName(kind, after), item.ref(), item.name(), {}, after};
    for (const QString& key : after.keys()) {
        if (!editableColumns(kind).contains(key)) {
            throw Error(Fault::BadInput, Tr::tr("The %1 of a %2 cannot be set. It has: %3.")
                                             .arg(key, kind.singular.toLower(),
                                                  editableColumns(kind).isEmpty() ? Tr::tr("nothing to set")
                                                                                  : editableColumns(kind).join(", ")));
        }
        const QString label = kind.column(key)->label.toLower();
        requireXmlText(after[key].toString(), label);
        if (QStringList{"name", "project_id", "owner_id"}.contains(key) && after[key].toString().trimmed().isEmpty()) {
            throw Error(Fault::BadInput,
                        Tr::tr("A %1 needs its %2, which cannot be cleared.").arg(kind.singular.toLower(), label));
        }
        if (!item.value(key).isNull() || (key != "owner_id" && key != "is_certified")) {
            step.before[key] = item.text(key);
        }
    }
    step.summary = describeEdit(database, step);
    if (after.contains("project_id") && item.text("project_id").isEmpty()) {
        step.warning = Tr::tr("No undo moves it back into a personal space.");
    }
    return step;
}

Plan planEdits(Database& database, const QList<Record>& items, const QJsonObject& after) {
    static const QHash<QString, QString> titles{{"move", Tr::tr("Move %1")},
                                                {"owner", Tr::tr("Change the owner of %1")},
                                                {"role", Tr::tr("Change the site role of %1")},
                                                {"rename", Tr::tr("Rename %1")},
                                                {"describe", Tr::tr("Describe %1")},
                                                {"certify", Tr::tr("Change the certification of %1")}};
    QList<Step> steps;
    for (const Record& item : items) {
        QJsonObject values = after;
        if (item.stream().kind == "project" && values.contains("project_id")) {
            values["parent_project_id"] = values.take("project_id");
        }
        steps << editStep(database, item, values);
    }
    return makePlan(titles.value(steps.value(0).action, Tr::tr("Change %1")).arg(namesOf(items)), steps);
}

Plan planCertify(Database& database, const QList<Record>& sources, bool certified, const std::optional<QString>& note) {
    QJsonObject values{{"is_certified", certified ? "true" : "false"}};
    if (note) {
        values["certification_note"] = *note;
    }
    return planEdits(database, sources, values);
}

Plan planRenames(Database& database, const QList<Record>& items, const QString& text, const QString& replacement) {
    QList<Step> steps;
    for (const Record& item : items) {
        if (!text.isEmpty() && item.name().contains(text)) {
            steps << editStep(database, item, {{"name", item.name().replace(text, replacement).trimmed()}});
        }
    }
    return makePlan(Tr::tr("Replace %1 in names").arg(inQuotes(text)), steps);
}

QStringList editableColumns(const Stream& stream) {
    static const QStringList content{"name", "project_id", "owner_id", "description"};
    static const QHash<QString, QStringList> columns{
        {"project", {"name", "parent_project_id", "owner_id", "content_permissions", "description"}},
        {"workbook", content},
        {"flow", content},
        {"datasource", content + QStringList{"is_certified", "certification_note"}},
        {"custom_view", {"name", "owner_id"}},
        {"user", {"site_role"}}};
    return columns.value(stream.kind);
}

QString versionOf(const Record& item) {
    return fingerprintOf(item.tags(),
                         {item.name(), item.text("description"),
                          item.text("project_id") + item.text("parent_project_id"), item.text("owner_id")});
}

QString versionConflict(const Step& step, const Record& current) {
    const bool differs = step.before.contains("version") && step.status != StepStatus::Unknown &&
                         step.before["version"] != versionOf(current);
    return differs ? Tr::tr("It has changed since the list was exported. Export it again, and repeat this edit.")
                   : QString();
}

XmlNode elementFor(const Stream& stream, const QJsonObject& values) {
    XmlNode element{.name = stream.element.last()};
    for (const Column& column : stream.columns) {
        if (values.contains(column.key) && !column.sources.isEmpty()) {
            const QStringList& source = column.sources.first();
            XmlNode& node =
                source.size() == 1 ? element : element.children.emplace_back(XmlNode{.name = source.first()});
            node.attributes.emplace_back(source.last(), values[column.key].toString());
        }
    }
    return element;
}

Record withValues(Record item, const QJsonObject& values) {
    for (const QString& key : values.keys()) {
        if (item.stream().column(key) != nullptr) {
            item.set(key, values[key].toString());
        }
    }
    return item;
}

ActionTable editActions() {
    ActionTable actions;
    for (const char* name : {"update", "project_update", "move", "owner", "role", "rename", "describe", "certify"}) {
        actions[name] = std::make_shared<Edit>();
    }
    return actions;
}

} // namespace tw
