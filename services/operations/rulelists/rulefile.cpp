#include "services/operations/rulelists/rulefile.h"

#include "services/access/capabilities.h"
#include "services/access/granteenames.h"
#include "services/access/rulelists.h"
#include "services/access/rulestore.h"
#include "services/formats/csv.h"
#include "services/formats/editfile.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/sync/rulesync.h"

#include <QFileInfo>

namespace tw {
namespace {

const QStringList ruleColumns{"kind", "path", "scope", "grantee_kind", "grantee", "capability", "mode"};

/// Sorted. Nothing if the list, or the name of one of its grantees, is not known.
std::optional<QList<QStringList>> cellsOfRules(const RuleList& list, const GranteeNames& names) {
    if (!list.rules) {
        return std::nullopt;
    }
    QList<QStringList> rows;
    for (const auto& [key, mode] : list.rules->asKeyValueRange()) {
        if (names.nameOf(key.granteeId).isEmpty()) {
            return std::nullopt;
        }
        rows.append({key.granteeKind, names.nameOf(key.granteeId), key.capability, mode.toLower()});
    }
    std::sort(rows.begin(), rows.end());
    return rows.isEmpty() ? QList<QStringList>{QStringList(4)} : rows;
}

class RuleFileReader {
public:
    explicit RuleFileReader(Database& database)
        : m_model(loadItems(database)), m_names(database), m_inUse(capabilitiesInUse(database)) {
        for (const AccessModel::Item& item : std::as_const(m_model.items)) {
            if (!m_model.sourceOf(item).personal) {
                m_byPath.insert({int(item.kind), folded(m_model.pathOf(item.id).trimmed())}, &item);
            }
        }
    }

    void read(const EditRow& row) {
        const auto cell = [&row](const char* key) { return unguardCell(row.cells.value(key)); };
        const AccessModel::Item& item = itemAt(kindAmong(cell("kind"), securedKinds()), cell("path"));
        const QString scope = scopeOf(item, cell("scope"));
        Rules& list = m_lists[{item.id, scope}];
        if (cell("grantee").isEmpty() && cell("capability").isEmpty() && cell("mode").isEmpty()) {
            return;
        }
        const Record grantee = granteeNamed(kindAmong(cell("grantee_kind"), granteeKinds), cell("grantee"));
        const QString capability = cell("capability").trimmed();
        // An export holds what the site has, and a later Tableau has more than is known here.
        const bool isNovel = m_inUse.contains(capability) && !isKnownCapability(capability);
        const RuleKey key{scope, kindName(grantee.kind()), grantee.id(),
                          isNovel ? capability : parseCapability(kindInScope(scope, item.kind), capability)};
        const QString mode = sentenceCase(cell("mode").trimmed().toLower());
        if (mode != "Allow" && (mode != "Deny" || key.capability == "ProjectLeader")) {
            refuse(Tr::tr("the mode %1 is not valid here. Give allow or deny; Project Leader cannot be denied.")
                       .arg(inQuotes(cell("mode"))));
        }
        if (list.value(key, mode) != mode) {
            refuse(Tr::tr("an earlier line has the opposite rule for %1. Remove one of the two lines.")
                       .arg(inQuotes(grantee.name())));
        }
        list[key] = mode;
        m_granteeNames[grantee.id()] = cell("grantee").trimmed();
    }

    QList<ListEdit> edits() const {
        QList<ListEdit> all;
        for (const auto& [key, list] : m_lists.asKeyValueRange()) {
            const AccessModel::Item& item = *m_model.find(key.first);
            Values place{{field::name, item.name}};
            if (item.kind != Kind::View) {
                place.set(placeColumn(item.kind), item.parent);
            }
            all.append({{item.kind, item.id},
                        key.second,
                        [wanted = list](const Rules&) { return wanted; },
                        {hasValues({item.kind, item.id}, place)},
                        m_granteeNames});
            const QString project = item.kind == Kind::Project ? item.id : m_model.publishedAs(item)->parent;
            all.last().premises << stillNamed({Kind::Project, project}, '/' + m_model.tree().pathOf(project));
        }
        return all;
    }

private:
    [[noreturn]] static void refuse(const QString& problem) { throw Error(Fault::BadInput, problem); }

    static Kind kindAmong(const QString& text, const Kinds& kinds) {
        const auto letters = [](const QString& word) { return columnKeyOf(word).remove('_'); };
        const auto found =
            std::ranges::find(kinds, letters(text), [&letters](Kind kind) { return letters(kindName(kind)); });
        if (found == kinds.end()) {
            refuse(Tr::tr("%1 is not a valid kind. Give one of: %2.").arg(inQuotes(text), kindNames(kinds)));
        }
        return *found;
    }

    static QString scopeOf(const AccessModel::Item& item, const QString& text) {
        QStringList words;
        for (const QString& scope : scopesOf(item.kind)) {
            if (columnKeyOf(text).remove('_') == words.emplace_back(scopeWord(scope))) {
                return scope;
            }
        }
        refuse(
            Tr::tr("the scope %1 is not valid for this item. Give one of: %2.").arg(inQuotes(text), words.join(", ")));
    }

    const AccessModel::Item& itemAt(Kind kind, const QString& path) const {
        QList<const AccessModel::Item*> found = m_byPath.values({int(kind), folded(path.trimmed())});
        if (found.size() > 1) {
            found.removeIf([&](const AccessModel::Item* item) { return m_model.pathOf(item->id) != path; });
        } else if (found.isEmpty()) {
            refuse(Tr::tr("the cache has no %1 at %2. Check the path, or sync.").arg(kindName(kind), inQuotes(path)));
        }
        if (found.size() != 1) {
            refuse(Tr::tr("several items have the path %1. Rename one of them.").arg(inQuotes(path)));
        }
        if (const QString why = whyNotEditable(m_model, *found.first()); !why.isEmpty()) {
            refuse(why);
        }
        return *found.first();
    }

    Record granteeNamed(Kind kind, const QString& name) const {
        const QList<Record> found = m_names.named(kind, name);
        if (found.size() != 1) {
            refuse(found.isEmpty() ? Tr::tr("the cache has no %1 named %2. Check the name, or sync.")
                                         .arg(kindName(kind), inQuotes(name))
                                   : Tr::tr("several users or groups are called %1. Write the name as DOMAIN\\name.")
                                         .arg(inQuotes(name)));
        }
        return found.first();
    }

    AccessModel m_model;
    GranteeNames m_names;
    QStringList m_inUse;
    QMultiHash<std::pair<int, QString>, const AccessModel::Item*> m_byPath;
    /// As the file has them, by id.
    QHash<QString, QString> m_granteeNames;
    /// By item and scope.
    QMap<std::pair<QString, QString>, Rules> m_lists;
};

Task<Plan> planRuleFile(Site* site, QString path, std::stop_token stop) {
    const Freshened fresh = co_await freshenHoldersAndGrantees(site, stop);
    const QList<ListEdit> edits = co_await site->ask(editsInRuleFile, path);
    Plan plan = co_await planListEdits(site, Tr::tr("Apply the permissions in %1").arg(QFileInfo(path).fileName()),
                                       edits, stop);
    noteFreshness(plan, fresh);
    co_return plan;
}

Report rulesAsRows(Database& database, const QString& projectId, const FreshRules& fresh) {
    AccessModel model = loadProjectModel(database, projectId);
    if (model.find(projectId) == nullptr) {
        throw Error(Fault::BadInput, Tr::tr("That project has been deleted. Choose another."));
    }
    for (const QString& id : fresh.unread) {
        model.rules.remove(id);
    }
    const GranteeNames names(database);
    const QList<RuleList> lists = editableLists(model, projectId);
    Report report{.table = {ruleColumns}};
    QStringList unknown;
    for (const RuleList& list : lists) {
        const QString path = model.pathOf(list.item->id);
        const std::optional<QList<QStringList>> rows = cellsOfRules(list, names);
        unknown << (rows ? QStringList() : QStringList{path});
        for (const QStringList& cells : rows.value_or(QList<QStringList>())) {
            report.table.rows.append(
                {kindName(list.item->kind), path, scopeWord(list.scope), cells[0], cells[1], cells[2], cells[3]});
        }
    }
    report.summary = lists.isEmpty()
                         ? whyNotEditable(model, *model.find(projectId))
                         : Tr::tr("%Ln list(s) of permission rules.", nullptr, int(lists.size() - unknown.size()));
    unknown.removeDuplicates();
    report.caveat = joinSentences(
        {unknown.isEmpty() ? QString()
                           : Tr::tr("These items were left out, because their permissions are not all known: %1.")
                                 .arg(someOf(unknown, 5)),
         fresh.problem});
    report.incomplete = !report.caveat.isEmpty();
    return report;
}

} // namespace

Task<Report> readRulesAsRows(Site* site, QString projectId, std::stop_token stop) {
    const FreshRules fresh = co_await freshenRulesIn(site, projectId, stop);
    fresh.require(
        Tr::tr("Nothing was exported, because applying an out-of-date export would remove newer permissions."));
    co_return co_await site->ask(rulesAsRows, projectId, fresh);
}

QList<ListEdit> editsInRuleFile(Database& database, const QString& path) {
    TableLayout layout{.neededColumns = {}};
    for (const QString& column : ruleColumns) {
        layout.neededColumns << QStringList{column};
    }
    const EditFile file = EditFile::read(path, layout);
    if (file.size() == 0) {
        throw Error(Fault::BadInput, Tr::tr("The file has no permission rules, so there is nothing to check or apply. "
                                            "Export the permissions again."));
    }
    RuleFileReader reader(database);
    for (qsizetype index = 0; index < file.size(); ++index) {
        const EditRow row = file.row(index);
        try {
            reader.read(row);
        } catch (const Error& error) {
            throw badLine(row.line, error.message());
        }
    }
    return reader.edits();
}

void declareRuleFiles(Catalog& catalog) {
    Operation operation{.command = "permission apply",
                        .help = Tr::tr("Set the permissions of the items in a file to exactly what the file says")};
    operation.entries = {{.id = "applyRules",
                          .text = Tr::tr("Apply a permissions file…"),
                          .title = Tr::tr("Apply a permissions file"),
                          .menu = Menu::Permissions}};
    operation.note = Tr::tr("Each list of permissions that the file names is replaced by exactly the rules in the "
                            "file. All other permissions are left unchanged.");
    const auto file = operation.file({.name = input::file,
                                      .help = Tr::tr("A file in the format that `permission export` writes"),
                                      .label = Tr::tr("File"),
                                      .fieldName = "file",
                                      .fileFilter = Tr::tr("CSV or Excel (*.csv *.xlsx)")});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planRuleFile(site, in[file], stop);
    };
    catalog.operations << operation;
}

} // namespace tw
