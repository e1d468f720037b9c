// What a publish does before anything is sent. The preview and the run examine the file in the same way.

#include "services/core/text.h"
#include "services/documents/difference.h"
#include "services/engine/attempt.h"
#include "services/operations/common/premises.h"
#include "services/operations/publishing/publishchange.h"
#include "services/tableau/revisions.h"
#include "services/transfer/upload.h"

#include <QDir>

namespace tw {
namespace {

QString listOfNames(QStringList names) {
    std::ranges::transform(names, names.begin(), inQuotes);
    return names.join(", ");
}

QList<Warning> warningsOfViews(const Republication& change, const Inventory& inventory) {
    QList<Warning> warnings;
    if (!change.lostViews.isEmpty()) {
        warnings.append({Tr::tr("These views will be deleted: %1.").arg(listOfNames(change.lostViews)),
                         Tr::tr("Some of these workbooks will lose views. Select a workbook to see which.")});
        warnings << lossWarnings(inventory.ofViews(change.lostViews));
    }
    if (!change.newViews.isEmpty()) {
        warnings.append(
            {Tr::tr("These sheets will become views: %1.").arg(listOfNames(change.newViews)),
             Tr::tr(
                 "Some of these workbooks will show sheets that are not views now. Select a workbook to see which.")});
    }
    if (change.showTabs) {
        warnings.append({*change.showTabs
                             ? Tr::tr("The workbook will show its sheets as tabs, so each view takes the workbook's "
                                      "permissions in place of its own.")
                             : Tr::tr("The workbook will hide its tabs, so each view has permissions of its own.")});
    }
    return warnings;
}

/// Beside the cache, since a file can be too large for the system's temporary folder. Steps run only under the lock on
/// plans, so whatever is there at the start of a run was left by a kill.
Task<QString> clearSendingFolder(Site* site) {
    const QString folder = backupFolder(*site) + "/sending";
    QDir(folder).removeRecursively();
    QDir().mkpath(folder);
    co_return folder;
}

void requireFolder(const QTemporaryDir& folder) {
    if (!folder.isValid()) {
        throw Error(Fault::Storage, Tr::tr("Cannot make a temporary folder: %1.").arg(folder.errorString()));
    }
}

/// What an overwrite puts at risk: the connections, and all that hangs on the views that go.
Inventory endangeredIn(const Inventory& inventory, const QStringList& lostViews) {
    Inventory endangered = inventory.ofViews(lostViews);
    endangered.belongings << inventory.ofPart(part::connection) << inventory.ofPart(part::password);
    return endangered;
}

/// The logins that the item will have. Their ports are left out, since Tableau may fill in the usual ones.
ItemLogins loginsAsSent(const Document& file, const QList<Login>& embedded) {
    ItemLogins logins{.embedded = embedded};
    const QList<Login> inFile = loginsIn(file);
    for (Login login : inFile) {
        // A given account takes the place of the file's, unless the file has a connection for it.
        for (const Login& given : embedded) {
            const auto isGiven = [&given](const Login& each) { return isSameAccount(each, given); };
            if (folded(given.host) == folded(login.host) && std::ranges::none_of(inFile, isGiven)) {
                login.user = given.user;
            }
        }
        logins.all.append({login.host, {}, login.user});
    }
    return logins;
}

/// What an overwrite changes of the item's description and tags.
QString describeNewSettings(const Record& item, const Values& kept, const PublishIntent& intent) {
    QStringList sentences;
    if (const QString description = kept.valueOr(field::description, item[field::description]);
        description != item[field::description]) {
        sentences << (description.isEmpty() ? Tr::tr("Its description is removed.")
                                            : Tr::tr("Its description becomes %1.").arg(inQuotes(description)));
    }
    QStringList added = intent.tags;
    added.removeIf([&item](const QString& tag) { return item.tags().contains(tag); });
    if (!added.isEmpty()) {
        sentences << Tr::tr("It gets these tags: %1.").arg(listOfNames(added));
    }
    return joinSentences(sentences);
}

QString noLongerAReader(const FileOrigin& origin) {
    return Tr::tr("These workbooks were left out, because they do not use %1: %2.")
        .arg(inQuotes(origin.moves.first().name), "%1");
}

} // namespace

Task<Foresight> Publish::foresee(StepRun run) {
    const QTemporaryDir folder;
    requireFolder(folder);
    FileWish wish{.purpose = Purpose::Preview, .folder = folder.path()};
    Inventory inventory;
    if (m_intent.overwrites) {
        wish.item = co_await run.reads().freshItem(ItemRef(run.step().item.stream, m_replaced.id));
        if (wish.item.isNull() && m_intent.origin.isRepoint()) {
            co_return Foresight{.needless = noLongerAReader(m_intent.origin)};
        }
        if (const QString objection = co_await objectionToOverwriting(run, wish.item); !objection.isEmpty()) {
            throw Error(Fault::Conflict, objection);
        }
        Revision latest;
        if (m_replaced.isBlank()) {
            latest = co_await readLatestRevision(run.session(), wish.item.ref(), run.stop());
        }
        const DownloadedFile file = co_await downloadToLookAt(run, wish.item, folder.path());
        wish.itemFile = file.path;
        if (m_replaced.isBlank()) {
            m_replaced = {wish.item.id(), wish.item[field::updatedAt], latest.number, file.outline.gist};
        }
        if (m_intent.origin.isRepoint() &&
            !file.outline.publishedSources.contains(m_intent.origin.moves.first().contentUrl)) {
            co_return Foresight{.needless = noLongerAReader(m_intent.origin)};
        }
        inventory = co_await takeInventory(run, wish.item, Extent::Preview);
    }
    const Comparison comparison = co_await compare(run, wish, inventory);
    const Document& after = comparison.coming.rewritten.document;
    if (m_intent.origin.isRepoint() &&
        !comparison.coming.original.document.contentUrls().contains(m_intent.origin.moves.first().contentUrl)) {
        co_return Foresight{.needless = noLongerAReader(m_intent.origin)};
    }
    m_republication = comparison.republication;
    m_known = comparison.keys;

    const Assessment& found = comparison.assessment;
    Foresight foresight{.warnings = warningsOfViews(m_republication, inventory),
                        .hazards = m_wasForced ? QList<Hazard>() : found.hazards};
    for (const Login& login : found.welcomeLogins) {
        foresight.optionalSecrets[secretNameOf(login)] = login;
    }
    if (!found.droppedLogins.isEmpty()) {
        foresight.warnings.append(
            {Tr::tr("Tableau drops the embedded credentials of %1. Give the password to embed it again.")
                 .arg(found.droppedLogins.join(", "))});
    }
    if (m_intent.overwrites && !m_intent.undoing && !m_intent.logins.isEmpty()) {
        foresight.warnings.append({Tr::tr("To undo this you will need to enter the password again, or the undo will "
                                          "drop the embedded credentials.")});
    }
    QStringList leftBehind;
    for (const Login& login : std::as_const(m_intent.formerLogins)) {
        leftBehind << (found.welcomeLogins.contains(login) ? QStringList{secretNameOf(login)} : QStringList());
    }
    if (!leftBehind.isEmpty()) {
        foresight.warnings.append({Tr::tr("Its embedded credentials (%1) are not in the file. Give the password now, "
                                          "or its refreshes will fail until someone enters it.")
                                       .arg(leftBehind.join(", "))});
    }
    const bool hasDocument =
        run.step().item.kind() != Kind::Flow && !comparison.coming.path.endsWith(".hyper", Qt::CaseInsensitive);
    foresight.summary = joinSentences(
        {m_intent.logins.isEmpty() ? QString() : Tr::tr("Embed the password of %1.").arg(secretNames().join(", ")),
         m_intent.overwrites ? describeNewSettings(wish.item, columnsToKeep(wish.item), m_intent) : QString(),
         m_intent.overwrites && hasDocument && !m_intent.origin.isRepoint()
             ? describeDifference(comparison.overwritten.document, after)
             : QString()});
    co_return foresight;
}

Task<> Publish::save(StepRun run) {
    if (!m_intent.overwrites) {
        co_await prepareFile(run, Record(), Backup());
        co_return;
    }
    // Every try takes a new backup, since the item may have changed after the last.
    const Backup backup = co_await backUp(run, seen());
    if (const std::optional<Error> error = co_await attempt(prepareFile(run, seen(), backup))) {
        backup.discard();
        throw Error(*error);
    }
}

Task<> Publish::prepareFile(StepRun run, Record item, Backup backup) {
    auto clearing = run.reads().get<QString>(
        "sending folder", [run] { return clearSendingFolder(&run.site()); }, SharedReads::Lifetime::WholeRun);
    const QString sending = co_await clearing;
    const auto folder = std::make_shared<QTemporaryDir>(sending + "/file");
    requireFolder(*folder);
    const FileWish wish{Purpose::Sending, item, backup.file, folder->path()};
    const Comparison comparison = co_await compare(run, wish, backup.inventory);
    if (m_intent.origin.isRepoint() &&
        !comparison.coming.original.document.contentUrls().contains(m_intent.origin.moves.first().contentUrl)) {
        throw Error(Fault::Conflict,
                    Tr::tr("This workbook no longer uses %1.").arg(inQuotes(m_intent.origin.moves.first().name)));
    }
    requireAccepted(run.step(), m_wasForced ? QList<Hazard>() : comparison.assessment.hazards);
    if (m_known) {
        requireNothingNew(endangeredIn(backup.inventory, comparison.overwritten.lostViews), *m_known, Extent::Preview);
    }
    const QString path = co_await fileToSend(comparison.coming, folder->path());
    const Publishable file = co_await Publishable::check(path);
    if (m_intent.overwrites) {
        // Last of all, and before anything is replaced: had an earlier try landed by now, this would be no backup.
        const Revision latest = co_await readLatestRevision(run.session(), item.ref(), run.stop());
        if (m_replaced.revision > 0 && latest.number > m_replaced.revision) {
            const QString objection =
                co_await run.site().ask(objectionToRevision, item.id(), latest.number, m_replaced.revision);
            if (!objection.isEmpty()) {
                throw Error(Fault::Conflict, objection);
            }
        }
        const Replaced now{item.id(), item[field::updatedAt], latest.number, backup.gist, columnsToKeep(item)};
        const Record again = co_await run.reads().freshItem(item.ref());
        if (again[field::updatedAt] != now.updatedAt || versionOf(again) != versionOf(item)) {
            throw Error(Fault::Conflict,
                        joinSentences({Tr::tr("Someone changed it while its file was being prepared."), lookAgain()}));
        }
        m_replaced = now;
        m_intent.values.set(field::name, item.name()).set(field::projectId, item[field::projectId]);
        m_saved = backup;
    }
    for (const Login& login : comparison.assessment.welcomeLogins) {
        if (run.step().secrets.contains(secretNameOf(login)) && !m_intent.logins.contains(login)) {
            m_intent.logins << login;
        }
    }
    m_leftLogins = loginsAsSent(comparison.coming.rewritten.document, m_intent.logins);
    m_reverseHazards = comparison.assessment.reverseHazards;
    m_hiddenSheets = comparison.hiddenSheets;
    m_sentGist = file.outline.gist;
    m_sentAt = isoTime(run.session()->now());
    m_file = path;
    m_folder = folder;
}

Task<Publish::Comparison> Publish::compare(StepRun run, FileWish wish, Inventory inventory) {
    Comparison comparison{.overwritten = {wish.item, inventory}};
    if (!wish.item.isNull() && wish.item[field::projectId].isEmpty()) {
        throw Error(Fault::BadInput, inPersonalSpace());
    }
    comparison.coming = co_await fetchComingFile(run, m_intent.origin, wish);
    if (comparison.coming.path == wish.itemFile) {
        comparison.overwritten.document = comparison.coming.original.document;
    } else if (!wish.item.isNull()) {
        comparison.overwritten.document = co_await documentIfAny(wish.itemFile, wish.item.kind());
    }
    if (m_intent.logins.isEmpty()) {
        m_intent.logins = loginsToEmbed(m_intent, comparison.coming.rewritten.document, inventory);
    }
    compareViews(comparison);
    comparison.keys = endangeredIn(inventory, comparison.overwritten.lostViews).keys();
    comparison.assessment = co_await assessPublish(run, m_intent, comparison.coming, comparison.overwritten);
    if (m_intent.overwrites) {
        comparison.republication.sources = comparison.assessment.sources;
    }
    co_return comparison;
}

void Publish::compareViews(Comparison& comparison) const {
    Overwritten& old = comparison.overwritten;
    QStringList hidden = m_intent.hiddenSheets + comparison.coming.hiddenSheets;
    for (const Document::Sheet& sheet : m_intent.replacesSettings ? QList<Document::Sheet>() : old.document.sheets) {
        if (!old.inventory.views.contains(sheet.name) && !m_intent.shownSheets.contains(sheet.name)) {
            hidden << sheet.name;
        }
    }
    QStringList shown;
    for (const Document::Sheet& sheet : comparison.coming.rewritten.document.sheets) {
        // A sheet that is a view, though its file hides it, stays one when the file goes on doing so.
        const auto before = std::ranges::find(old.document.sheets, sheet.name, &Document::Sheet::name);
        const bool showsAnyway =
            before != old.document.sheets.end() && before->isHidden && old.inventory.views.contains(sheet.name);
        if (hidden.contains(sheet.name)) {
            comparison.hiddenSheets << sheet.name;
        } else if (!sheet.isHidden || showsAnyway) {
            shown << sheet.name;
        }
    }
    if (old.item.isNull() || old.item.kind() != Kind::Workbook) {
        return;
    }
    old.lostViews = sheetsWithoutViews(old.inventory.views.keys(), shown);
    comparison.republication.lostViews = old.lostViews;
    comparison.republication.newViews = sheetsWithoutViews(shown, old.inventory.views.keys());
    if (const bool tabs = columnsToKeep(old.item)[field::showTabs] == "true";
        tabs != (old.item[field::showTabs] == true)) {
        comparison.republication.showTabs = tabs;
    }
}

Values Publish::columnsToKeep(const Record& item) const {
    Values kept = Values::of(item, {field::description, field::showTabs, field::ownerId, field::isCertified,
                                    field::certificationNote, field::useRemoteQueryAgent, field::encryptExtracts});
    for (const QString& key : kept.keys()) {
        if (item.value(key).isNull()) {
            kept.remove(key);
        }
    }
    for (const QString& key :
         m_intent.replacesSettings ? QStringList{field::description, field::showTabs} : QStringList()) {
        if (m_intent.values.has(key)) {
            kept.set(key, m_intent.values[key]);
        }
    }
    for (const QString& key : m_intent.undoing ? m_intent.undoing->wanted.keys() : QStringList()) {
        if (item.text(key) == m_intent.undoing->left[key]) {
            kept.set(key, m_intent.undoing->wanted[key]);
        }
    }
    return kept;
}

Task<QString> Publish::objectionToOverwriting(StepRun run, Record item) const {
    const Values& wanted = m_intent.values;
    const bool isElsewhere = wanted.has(field::name) && (folded(item.name()) != folded(wanted[field::name]) ||
                                                         item[field::projectId] != wanted[field::projectId]);
    if (item.isNull() || isElsewhere) {
        co_return Tr::tr("Someone has deleted, moved or renamed the item that this step was going to overwrite.");
    }
    co_return co_await objectionToReplacing(run, m_replaced, item);
}

Task<> Publish::requireReplaceable(StepRun run) const {
    const Record item = co_await run.reads().freshItem(ItemRef(run.step().item.stream, m_replaced.id));
    if (const QString objection = co_await objectionToOverwriting(run, item); !objection.isEmpty()) {
        throw Error(Fault::Conflict, objection);
    }
}

} // namespace tw
