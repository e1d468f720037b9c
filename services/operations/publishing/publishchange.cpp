#include "services/operations/publishing/publishchange.h"

#include "services/cache/views.h"
#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/operations/publishing/namesake.h"
#include "services/operations/publishing/parcelfolder.h"
#include "services/operations/publishing/payload.h"
#include "services/operations/publishing/sendfile.h"
#include "services/tableau/revisions.h"

namespace tw {
namespace {

/// How far this machine's clock may be ahead of the server's.
constexpr int clockMarginSeconds = 300;

/// The columns that Tableau sets anew at each publish, from the request alone.
const QStringList sentColumns{field::description, field::showTabs, field::useRemoteQueryAgent, field::encryptExtracts};

} // namespace

Publish::Publish(QString action, PublishIntent intent, Replaced replaced)
    : m_action(std::move(action)), m_intent(std::move(intent)), m_replaced(std::move(replaced)) {
    m_intent.origin.isOfAnotherSite = m_action == publishing::promote;
}

QString Publish::heading() const {
    const QHash<QString, QString> headings{
        {publishing::promote, Tr::tr("Promote")},
        {publishing::repoint, m_intent.overwrites ? Tr::tr("Replace the data source") : Tr::tr("Try as a copy")},
        {publishing::revert, Tr::tr("Revert to a revision")},
        {publishing::restoreFile, Tr::tr("Publish the backup")}};
    return headings.value(m_action, Tr::tr("Publish"));
}

void Publish::code(Codec& before, Codec& after) {
    struct Saved {
        Backup& backup;
        void code(Codec& codec) const { backup.code(codec, codec.kind()); }
    } saved{m_saved};
    m_replaced.code(before);
    before("known", m_known);
    before("saved", saved);
    before("sent_at", m_sentAt);
    m_intent.code(before, after);
    after("forced", m_wasForced);
    after("tabs", m_republication.showTabs);
    after("new_views", m_republication.newViews);
    after("lost_views", m_republication.lostViews);
    after("source_moves", m_republication.sources);
    after(journalkey::sentGist, m_sentGist);
    after("reverse_hazards", m_reverseHazards);
    after("left_logins", m_leftLogins);
    after(journalkey::landed, m_landed);
}

void Publish::visitIds(const IdVisitor& visit) {
    visitIdsIn(m_intent.values, visit);
    for (SourceMove& move : m_intent.origin.moves) {
        visit(move.id);
    }
}

Effect Publish::effect() const {
    if (!m_intent.overwrites) {
        return m_landed ? Creation{m_landed->values, m_landed->rules} : Creation{m_intent.values};
    }
    if (m_landed || m_republication.isEmpty()) {
        return {};
    }
    Republication republication = m_republication;
    for (const Belonging& each : m_intent.undoing ? m_intent.undoing->belongings : QList<Belonging>()) {
        if (each.part == part::rules && !each.view.isEmpty()) {
            republication.viewRules[each.view] = each.rules;
        }
    }
    return republication;
}

QStringList Publish::locks(Database& /*database*/, const Step& step) const {
    // An item that keeps its place takes no name from another.
    return m_intent.overwrites ? QStringList() : QStringList{folded(step.name)};
}

QStringList Publish::secretNames() const {
    QStringList names;
    std::ranges::transform(m_intent.logins, std::back_inserter(names), secretNameOf);
    names.removeDuplicates();
    return names;
}

Task<Reading> Publish::look(StepRun run) {
    if (m_landed) {
        co_return co_await lookAtLanded(run);
    }
    const Step& step = run.step();
    if (m_intent.origin.isOfAnotherSite) {
        m_intent.origin.file = co_await run.site().ask(locateBackup, m_intent.origin.file);
        ParcelFolder::keepFolderOf(m_intent.origin.file);
    } else if (!step.placeholder.isEmpty() && !run.wasSent()) {
        const Record original = co_await run.reads().freshItem(ItemRef(step.item.stream, step.placeholder));
        if (!original.isNull()) {
            co_return Reading::conflict(Tr::tr("The item was not deleted after all, so it is left as it is."));
        }
    }
    // Wherever an overwritten item is by now, since what the overwrite has reset must still be put back.
    Record item;
    if (m_intent.overwrites) {
        item = co_await run.reads().freshItem(ItemRef(step.item.stream, m_replaced.id));
    } else {
        item = co_await readNamesake(&run.site(), step.item.kind(), step.name, m_intent.values[field::projectId],
                                     run.stop());
    }
    if (!item.isNull() && run.mayHaveCreated()) {
        if (co_await holdsOurFile(run, item)) {
            co_await noteLanding(run, item);
            co_return co_await lookAtLanded(run);
        }
    }
    if (!m_intent.overwrites) {
        const QString taken =
            step.reverses
                ? Tr::tr("Another item in its project has taken its name. Rename or move that one, and try again.")
                : nameTaken(step.item.kind(), step.name);
        co_return item.isNull() ? Reading::notDone() : Reading::conflict(taken);
    }
    if (!item.isNull()) {
        setSeen(item);
    }
    if (m_intent.origin.isRepoint() && !item.isNull()) {
        const SourceMove move = m_intent.origin.moves.first();
        const Record replacement = co_await run.reads().item(ItemRef(Kind::Datasource, move.id));
        if (replacement[field::contentUrl] == move.contentUrl) {
            co_return Reading::done(item);
        }
    }
    QString objection = co_await objectionToOverwriting(run, item);
    if (!objection.isEmpty() && run.mayHaveCreated()) {
        objection += ' ' + Tr::tr("This step was sent before that happened, and may have taken effect. Check the "
                                  "item's owner and revisions.");
    }
    co_return objection.isEmpty() ? Reading::notDone() : Reading::conflict(objection);
}

/// Whether the item has the file that this step sent, after a lost reply. A later time of change proves nothing, since
/// any edit updates it.
Task<bool> Publish::holdsOurFile(StepRun run, Record item) {
    const Revision latest = co_await readLatestRevision(run.session(), item.ref(), run.stop());
    const QString self = run.plan().ownUserId;
    if (m_sentAt.isEmpty() || (!latest.publisherId.isEmpty() && latest.publisherId != self)) {
        co_return false;
    }
    // A later revision still is someone's work, even if it came from this account.
    if (m_replaced.revision > 0 && latest.number > m_replaced.revision + 1) {
        co_return false;
    }
    const QString earliest = isoTime(parseTime(m_sentAt).addSecs(-clockMarginSeconds));
    // Where no revisions are kept, it shows in the owner, whom each publish sets.
    const bool wasTakenOver = item[field::ownerId] == self && m_replaced.kept.valueOr(field::ownerId, self) != self;
    const bool isNew = !m_intent.overwrites ? (item[field::ownerId] == self || latest.publisherId == self) &&
                                                  item[field::createdAt] >= earliest
                       : latest.number > 0 ? latest.number > m_replaced.revision
                                           : wasTakenOver;
    if (m_sentGist.isEmpty()) {
        co_return isNew;
    }
    const QString gist = co_await gistOnServer(run, item);
    co_return gist == m_sentGist && (isNew || (m_intent.overwrites && gist != m_replaced.gist));
}

Task<std::optional<Reading>> Publish::send(StepRun run) {
    for (const QString& password : run.step().secrets) {
        run.session()->transport().redactor().add(password);
    }
    if (!m_landed) {
        const std::shared_ptr<QTemporaryDir> removedAfterwards = std::exchange(m_folder, {});
        const Shipment shipment{m_file,
                                payload(run.step()),
                                m_intent.values[field::projectId],
                                m_intent.overwrites,
                                m_intent.skipsConnectionCheck,
                                [this, run] { return requireReplaceable(run); }};
        const Record item = co_await sendFile(run, shipment);
        co_await noteLanding(run, item);
        const auto [reading, error] = co_await attempt(lookAtLanded(run));
        if (error) {
            throw Error(Fault::Broken, error->message());
        }
        if (!reading.restIsUnsent) {
            co_return reading;
        }
    }
    co_await m_aftercare->send(run, seen());
    co_return std::nullopt;
}

QByteArray Publish::payload(const Step& step) const {
    Values values = m_intent.values;
    for (const QString& key : sentColumns) {
        if (m_replaced.kept.has(key)) {
            values.set(key, m_replaced.kept[key]);
        }
    }
    const QList<Login> inFile = m_leftLogins->all;
    QList<DatabaseLogin> logins;
    for (const Login& login : m_intent.logins) {
        // The request picks connections by their host alone, so a password for one of two accounts is sent afterwards.
        const auto isOtherAccount = [&login](const Login& each) {
            return folded(each.host) == folded(login.host) && each.user != login.user;
        };
        if (std::ranges::none_of(inFile, isOtherAccount)) {
            const bool isOnly = step.item.kind() == Kind::Datasource && inFile.size() <= 1;
            logins.append({isOnly ? Login{.user = login.user} : login, step.secrets.value(secretNameOf(login))});
        }
    }
    return writeXml({publishPayload(step.item.kind(), values, m_hiddenSheets, logins)});
}

/// Records what an undo, and the steps that follow, will compare with.
Task<> Publish::noteLanding(StepRun run, Record item) {
    Landed landed{.id = item.id(), .values = Values::of(item, describingColumns(item.kind()) + m_replaced.kept.keys())};
    const auto [latest, unread] = co_await attempt(readLatestRevision(run.session(), item.ref(), run.stop()));
    landed.revision = latest.number;
    ItemRef holder = item.ref();
    if (!run.hasJustSent()) {
        // Others may have worked on it since the kill, so only what a publish is known to leave is taken for its doing.
        landed.values = m_intent.overwrites ? m_replaced.kept : landed.values;
        for (const QString& key : landed.values.keys()) {
            landed.values.set(key, m_intent.values.valueOr(key, m_intent.overwrites || key != field::description
                                                                    ? landed.values[key]
                                                                    : QString()));
        }
        landed.values.set(field::ownerId, run.plan().ownUserId);
        const ProjectTree tree = co_await run.reads().projects();
        holder = ItemRef(Kind::Project, tree.rulerOf(item[field::projectId]));
    }
    if (!m_intent.overwrites) {
        if (const auto [rules, error] = co_await attempt(run.reads().rules(holder)); !error) {
            landed.rules = holder == item.ref() ? rules : copyScope(rules, defaultScope(item.kind()));
        }
    }
    m_landed = landed;
}

Task<Reading> Publish::lookAtLanded(StepRun run) {
    const Record item = co_await run.reads().freshItem(ItemRef(run.step().item.stream, m_landed->id));
    if (item.isNull()) {
        co_return Reading::conflict(deletedMeanwhile());
    }
    setSeen(item);
    if (item.kind() == Kind::Workbook) {
        const QList<Record> views = co_await run.readAll(Kind::View, item.ref());
        m_views = views;
        for (const Record& view : m_landed->views.isEmpty() ? views : QList<Record>()) {
            m_landed->views[view.name()] = view.id();
        }
    }
    if (!m_aftercare) {
        m_aftercare =
            std::make_unique<Aftercare>(&*m_landed, Aftercare::Wanted{m_intent, m_replaced.kept, m_saved.inventory});
    }
    Reading reading = co_await m_aftercare->look(run, item);
    // The views that an undo has brought back have new ids, which undos of earlier plans must follow.
    for (const auto& [name, former] : m_intent.formerViews.asKeyValueRange()) {
        if (m_landed->views.value(name, former) != former) {
            reading.madeIds[former] = m_landed->views[name];
        }
    }
    if (reading.state == Reading::State::Done && run.hasJustSent()) {
        co_await noteLogins(run, item);
    }
    QStringList ignored;
    for (const QString& key : m_intent.overwrites ? QStringList() : sentColumns) {
        if (m_intent.values.has(key) && !item.value(key).isNull() && item.text(key) != m_intent.values[key]) {
            ignored << item.stream().column(key)->label.toLower();
        }
    }
    if (!ignored.isEmpty()) {
        reading.reason = joinSentences(
            {reading.reason,
             Tr::tr("Tableau shows different values from those that were sent for: %1.").arg(ignored.join(", "))});
    }
    co_return reading;
}

Task<> Publish::noteLogins(StepRun run, Record item) {
    const auto [connections, error] = co_await attempt(run.readAll(connectionKindOf(item.kind()), item.ref()));
    if (error) {
        co_return;
    }
    m_leftLogins.emplace();
    for (const Record& connection : connections) {
        m_leftLogins->all << Login::of(connection);
        if (connection[field::embedPassword] == true) {
            m_leftLogins->embedded << Login::of(connection);
        }
    }
}

void Publish::keep(Store& store, const Step& step, bool written) const {
    const Record item = seen();
    if (item.isNull()) {
        return;
    }
    ItemChange::keep(store, step, written);
    if (m_views) {
        putViews(store, item, *m_views, true);
    }
    if (m_intent.origin.isOfAnotherSite && step.status == StepStatus::Done) {
        ParcelFolder::removeFile(m_intent.origin.file);
    }
}

Step overwriteStep(const QString& action, const Record& item, PublishIntent intent, const QString& summary) {
    intent.overwrites = true;
    if (!item[field::projectId].isEmpty()) {
        intent.values.set(field::name, item.name()).set(field::projectId, item[field::projectId]);
    }
    return {item.ref(), item.name(), std::make_shared<Publish>(action, intent, Replaced{item.id()}), summary};
}

QString extractWarning(const Record& overwritten) {
    return overwritten[field::hasExtracts] == true
               ? Tr::tr("The existing item has an extract, but the new file has none. The extract's data will be lost, "
                        "and its refresh tasks may fail.")
               : QString();
}

void addPublishSteps(StepTypes& types) {
    types.addChange<Publish>(
        {publishing::publish, publishing::promote, publishing::repoint, publishing::revert, publishing::restoreFile});
}

} // namespace tw
