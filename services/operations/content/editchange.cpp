#include "services/operations/content/editchange.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/domain/login.h"
#include "services/operations/common/premises.h"
#include "services/operations/common/shownvalue.h"
#include "services/operations/permissions/overwrites.h"
#include "services/tableau/rows.h"

namespace tw {
namespace {

QString editActionName(Kind kind, const Values& after) {
    static const QHash<QString, QString> names{{field::projectId, "move"},
                                               {field::ownerId, "owner"},
                                               {field::siteRole, "role"},
                                               {field::name, "rename"},
                                               {field::description, "describe"}};
    if (kind == Kind::Project && after.keys() != QStringList{field::ownerId}) {
        return "project_update";
    }
    if (after.has(field::isCertified)) {
        return "certify";
    }
    return after.keys().size() == 1 ? names.value(after.keys().first(), "update") : "update";
}

/// The keys of the item's embedded credentials. Empty if Tableau will not list them, which only means that entering
/// them again needs --embed.
Task<QStringList> readEmbeddedLogins(StepRun run) {
    const Outcome<QList<Record>> connections = co_await attempt(run.readOwnConnections());
    throwIfStopped(run.stop());
    QStringList keys;
    for (const Record& connection : connections.value) {
        if (embedsAPassword(connection)) {
            keys << Login::of(connection).key();
        }
    }
    co_return keys;
}

/// Sets a text with an option, or clears it with a flag.
CommandLine& addText(CommandLine& line, const QString& option, const QString& clearFlag, const QString& text) {
    return line.addOption(option, text).addFlag(clearFlag, text.isEmpty());
}

CommandLine projectUpdateLine(const QString& id, const Values& after) {
    CommandLine line{"project update", {id}};
    line.addOption("--name", after[field::name]).addOption("--permissions", after[field::contentPermissions]);
    if (after.has(field::description)) {
        addText(line, "--description", "--clear-description", after[field::description]);
    }
    if (after.has(field::parentProjectId)) {
        addText(line, "--parent", "--top-level", after[field::parentProjectId]);
    }
    return line;
}

} // namespace

Edit::Edit(Kind kind, ItemEdit edit) : m_action(editActionName(kind, edit.after)), m_edit(std::move(edit)) {}

const QStringList& Edit::actions() {
    static const QStringList all{"update", "project_update", "move", "owner", "role", "rename", "describe", "certify"};
    return all;
}

void Edit::code(Codec& before, Codec& after) {
    before.columns(m_edit.before);
    before("version", m_version);
    before("lock_id", m_lockLeft);
    before("overwritten", m_overwritten);
    before(journalkey::embeddedLogins, m_embeddedLogins);
    after.columns(m_edit.after);
    after("spares_rules", m_sparesRules);
}

QStringList Edit::locks(Database& /*database*/, const Step& step) const {
    // A rename or a move takes one name and frees another, so it locks both.
    if (m_edit.after.has(field::name) || m_edit.after.has(field::projectId)) {
        return {folded(step.name), folded(m_edit.after[field::name])};
    }
    return {};
}

Task<Reading> Edit::look(StepRun run) {
    const Record item = co_await readItem(run);
    if (item.isNull()) {
        co_return Reading::conflict(deletedMeanwhile());
    }
    const auto& [before, after] = m_edit;
    const QStringList missing = after.differingFrom(item);
    if (missing.isEmpty()) {
        co_return Reading::done(item);
    }
    for (const QString& key : missing) {
        if (before.has(key) && item.text(key) != before[key]) {
            co_return Reading::conflict(changedMeanwhile(key, item));
        }
    }
    if (after.has(field::siteRole) && item.id() == run.plan().ownUserId &&
        rankOf(after[field::siteRole]) < rankOf(item[field::siteRole])) {
        throw Error(Fault::BadInput, Tr::tr("Tabwarden is signed in with this account, and could not undo lowering its "
                                            "site role. Sign in as another administrator to do this."));
    }
    if (!run.wasSent() && !m_version.isEmpty() && m_version != versionOf(item)) {
        co_return Reading::conflict(changedSinceExport());
    }
    co_return run.wasSent() && !before.differingFrom(item).isEmpty() ? Reading::partlyDone() : Reading::notDone();
}

Task<> Edit::save(StepRun run) {
    const Record item = seen();
    m_edit.before = Values::of(item, m_edit.after.keys());
    if (m_edit.after.has(field::ownerId) && contentKinds.contains(item.kind())) {
        m_embeddedLogins = co_await readEmbeddedLogins(run);
    }
    if (!m_edit.relocates()) {
        co_return;
    }
    const ProjectTree tree = co_await run.reads().projects();
    m_lockLeft = tree.lockOver(item[placeColumn(item.kind())]);
    m_overwritten = co_await readRulesAtRisk(run, item, m_edit.after);
    for (const SavedRules& saved : m_sparesRules ? m_overwritten : QList<SavedRules>()) {
        if (digestOf(rulesFor(saved.item.kind(), saved.rules)) != saved.imposed) {
            throw Error(Fault::Conflict, Tr::tr("The project's lock would overwrite the permissions of %1, which now "
                                                "differ from the locked project's. %2")
                                             .arg(inQuotes(saved.name), lookAgain()));
        }
    }
}

Task<std::optional<Reading>> Edit::send(StepRun run) {
    const ItemRef item = run.step().item;
    const Request request = co_await updateRequest(run, seen(), m_edit.after);
    const Record reply = co_await run.writeItem(request);
    // Tableau's reply about other kinds echoes values that it ignored. Projects cannot be read singly.
    if (item.kind() != Kind::Project || !showsAll(reply, m_edit.after)) {
        co_return std::nullopt;
    }
    setSeen(completed(reply, seen()));
    co_return Reading::done(reply);
}

QList<Step> Edit::reverse(const Reversal& reversal) const {
    const Step& step = reversal.step;
    ItemEdit back{.before = m_edit.after};
    for (const QString& key : m_edit.after.keys()) {
        // Nothing moves into a personal space, and an owner that was never known cannot be named.
        if (!m_edit.before[key].isEmpty() || (key != field::projectId && key != field::ownerId)) {
            back.after.set(key, m_edit.before[key]);
        }
    }
    if (back.after.isEmpty()) {
        return {};
    }
    const Kind kind = step.item.kind();
    const auto change = std::make_shared<Edit>(kind, back);
    change->m_action = m_action;
    change->m_sparesRules = back.relocates();
    Step first{step.item, m_edit.after.valueOr(field::name, step.name), change,
               describeEdit(reversal.database, kind, back)};
    if (const QString home = back.after[placeColumn(kind)]; m_lockLeft && !home.isEmpty()) {
        first.premises << governedBy(home, *m_lockLeft);
    }
    return QList<Step>{first} + restoreOverwrittenSteps(reversal.database, m_overwritten);
}

QList<CommandLine> Edit::commands(const Step& step) const {
    const Values& after = m_edit.after;
    const QStringList item{kindName(step.item.kind()), step.item.id};
    const auto lineTo = [](const QString& command, const QStringList& arguments) {
        return CommandLine{.command = command, .arguments = arguments, .takesManyIds = command != "rename"};
    };
    if (step.item.kind() == Kind::Group || step.item.kind() == Kind::GroupSet ||
        step.item.kind() == Kind::VirtualConnection) {
        return {};
    }
    QList<CommandLine> lines;
    if (step.item.kind() == Kind::Project) {
        lines << projectUpdateLine(step.item.id, after);
    } else {
        lines << lineTo("rename", item).addOption("--to", after[field::name])
              << lineTo("move", item).addOption("--to", after[field::projectId]);
        if (after.has(field::description)) {
            addText(lines.emplace_back(lineTo("describe", item)), "--to", "--clear", after[field::description]);
        }
    }
    lines << lineTo("owner", item).addOption("--to", after[field::ownerId])
          << lineTo("user role", {step.item.id}).addOption("--to", after[field::siteRole]);
    lines.removeIf([](const CommandLine& line) { return line.options.isEmpty(); });
    if (after.has(field::isCertified)) {
        CommandLine& certify =
            lines.emplace_back(lineTo("certify", {step.item.id})).addFlag("--off", after[field::isCertified] != "true");
        if (after.has(field::certificationNote)) {
            addText(certify, "--note", "--clear-note", after[field::certificationNote]);
        }
    }
    return lines;
}

Task<Request> updateRequest(StepRun run, Record item, Values values) {
    const SignIn signIn = co_await run.site().open(run.stop());
    // Before API 3.15, Tableau refuses a data source's new owner unless its project is named too.
    if (item.kind() == Kind::Datasource && values.has(field::ownerId) && !values.has(field::projectId) &&
        signIn.server.apiVersion < ApiVersion{3, 15}) {
        values.set(field::projectId, item[field::projectId]);
    }
    // An old Server takes a project whose parent is left out to the top level.
    if (item.kind() == Kind::Project && !values.has(field::parentProjectId) &&
        !item[field::parentProjectId].isEmpty()) {
        values.set(field::parentProjectId, item[field::parentProjectId]);
    }
    // A group's name must always be sent, and Unlicensed stands for no minimum.
    if (item.kind() == Kind::Group) {
        const QString role = values[field::minimumSiteRole];
        values.set(field::name, item.name()).set(field::minimumSiteRole, role.isEmpty() ? "Unlicensed" : role);
    }
    const Request request{
        .method = "PUT", .path = itemPath(item.ref()), .body = writeXml({elementFor(item.stream(), values)})};
    co_return request;
}

QString describeEdit(Database& database, Kind kind, const ItemEdit& edit) {
    static const QHash<QString, QString> wordings{
        {field::name, Tr::tr("Rename from %1 to %2.")},
        {field::projectId, Tr::tr("Move from %1 to %2.")},
        {field::parentProjectId, Tr::tr("Move from %1 to %2.")},
        {field::contentPermissions, Tr::tr("Change permissions from %1 to %2.")}};
    QStringList sentences;
    for (const QString& key : describingColumns(kind)) {
        if (!edit.after.has(key)) {
            continue;
        }
        const bool changes = edit.before.has(key) && edit.before[key] != edit.after[key];
        if (key == field::isCertified) {
            if (changes || !edit.before.has(key) || edit.after.keys().size() == 1) {
                sentences << (edit.after[key] == "true" ? Tr::tr("Certify it.") : Tr::tr("Remove its certification."));
            }
            continue;
        }
        const QString label = stream(kind).column(key)->label.toLower();
        const QString after = shownValue(database, kind, key, edit.after[key]);
        if (!changes) {
            sentences << Tr::tr("Set the %1 to %2.").arg(label, after);
            continue;
        }
        const QString before = shownValue(database, kind, key, edit.before[key]);
        sentences << (wordings.contains(key) ? wordings[key].arg(before, after)
                                             : Tr::tr("Change the %1 from %2 to %3.").arg(label, before, after));
    }
    return sentences.join(' ');
}

} // namespace tw
