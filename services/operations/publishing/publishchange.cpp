#include "services/operations/publishing/publishchange.h"

#include "services/core/text.h"
#include "services/jobs/job.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/editchange.h"
#include "services/operations/publishing/backup.h"
#include "services/operations/publishing/contentpremises.h"
#include "services/operations/publishing/deletion.h"
#include "services/operations/publishing/namesake.h"
#include "services/operations/publishing/payload.h"
#include "services/operations/tags/tags.h"
#include "services/tableau/revisions.h"
#include "services/tableau/rows.h"
#include "services/transfer/upload.h"

namespace tw {
namespace {

/// How far this machine's clock may be ahead of the server's.
constexpr int clockMarginSeconds = 300;

QString replacedIsGone() {
    return Tr::tr("Someone has deleted, moved or renamed the one that it was to overwrite.");
}

/// Those of these tags that the item has, or that it lacks.
QStringList tagsAmong(QStringList tags, const Record& item, bool has) {
    tags.removeIf([&](const QString& tag) { return item.tags().contains(tag) != has; });
    return tags;
}

} // namespace

void Publish::Server::code(Codec& codec) {
    codec("host", host);
    codec("port", port);
}

void Publish::Replaced::code(Codec& codec) {
    codec("id", id);
    codec("changed_at", updatedAt);
    codec("revision", revision);
    codec("gist", gist);
    codec.columns(kept);
    codec("hidden_sheets", hiddenSheets);
}

void Publish::Landed::code(Codec& codec) {
    codec("id", id);
    codec("revision", revision);
    codec.columns(values);
    codec("rules", rules);
}

void Publish::code(Codec& before, Codec& after) {
    m_replaced.code(before);
    before("sent_at", m_sentAt);
    after("file", m_intent.file);
    after.columns(m_intent.values);
    after("overwrite", m_intent.overwrites);
    after("replaces_settings", m_intent.replacesSettings);
    after("tags", m_intent.tags);
    after("unwanted_tags", m_intent.unwantedTags);
    after("hidden_sheets", m_intent.hiddenSheets);
    after("shown_sheets", m_intent.shownSheets);
    after("skip_connection_check", m_intent.skipsConnectionCheck);
    after("database_user", m_intent.databaseUser);
    after("database_servers", m_intent.databaseServers);
    after("gist", m_intent.gist);
    after("sent_gist", m_sentGist);
    after("job_id", m_jobId);
    after("landed", m_landed);
}

Effect Publish::effect() const {
    if (m_intent.overwrites) {
        return {};
    }
    return m_landed ? Creation{m_landed->values, m_landed->rules} : Creation{m_intent.values};
}

QStringList Publish::locks(Database& /*database*/, const Step& step) const {
    return {folded(step.name)};
}

Task<Reading> Publish::look(StepRun run) {
    if (m_landed) {
        co_return co_await lookAtLanded(run);
    }
    const Step& step = run.step();
    if (!step.placeholder.isEmpty() && !run.wasSent()) {
        const Record original = co_await run.reads().freshItem(ItemRef(step.item.stream, step.placeholder));
        if (!original.isNull()) {
            co_return Reading::conflict(Tr::tr("It was not deleted after all, and is left as it is."));
        }
    }
    if (run.mayHaveCreated() && !m_replaced.id.isEmpty()) {
        // Wherever it is by now, since what the overwrite has reset must still be put back.
        const Record overwritten = co_await run.reads().freshItem(ItemRef(step.item.stream, m_replaced.id));
        if (!overwritten.isNull()) {
            if (co_await holdsOurFile(run, overwritten)) {
                co_await noteLanding(run, overwritten);
                co_return co_await lookAtLanded(run);
            }
        }
    }
    const Record item = co_await readTarget(run);
    if (item.isNull()) {
        co_return m_replaced.id.isEmpty() ? Reading::notDone() : Reading::conflict(replacedIsGone());
    }
    if (run.mayHaveCreated() && m_replaced.id.isEmpty()) {
        if (co_await holdsOurFile(run, item)) {
            co_await noteLanding(run, item);
            co_return co_await lookAtLanded(run);
        }
    }
    if (!m_intent.overwrites) {
        co_return Reading::conflict(nameTaken(item.kind(), step.name));
    }
    setSeen(item);
    QString objection = co_await objectionToOverwriting(run, item);
    if (!objection.isEmpty() && run.mayHaveCreated()) {
        objection +=
            ' ' + Tr::tr("This step was sent before that, and may have landed: look at its owner and revisions.");
    }
    co_return objection.isEmpty() ? Reading::notDone() : Reading::conflict(objection);
}

/// The item that has the name in the project now. Null if that is not the one to be overwritten.
Task<Record> Publish::readTarget(StepRun run) {
    const Step& step = run.step();
    const QString projectId = m_intent.values[field::projectId];
    if (m_replaced.id.isEmpty()) {
        co_return co_await readNamesake(&run.site(), step.item.kind(), step.name, projectId, run.stop());
    }
    const Record item = co_await run.reads().freshItem(ItemRef(step.item.stream, m_replaced.id));
    co_return folded(item.name()) == folded(step.name) && item[field::projectId] == projectId ? item : Record();
}

Task<QString> Publish::gistOnServer(StepRun run, Record item) {
    if (m_gistOnServer.first.isEmpty() || m_gistOnServer.first != item[field::updatedAt]) {
        const FileOutline outline = co_await outlineOnServer(run, item);
        m_gistOnServer = {item[field::updatedAt], outline.gist};
    }
    co_return std::as_const(m_gistOnServer.second);
}

/// After a lost reply. A later time of change proves nothing, since any edit moves that.
Task<bool> Publish::holdsOurFile(StepRun run, Record item) {
    const Revision latest = co_await readLatestRevision(run.session(), item.ref(), run.stop());
    if (m_sentAt.isEmpty() || (!latest.publisherId.isEmpty() && latest.publisherId != run.plan().ownUserId)) {
        co_return false;
    }
    // A later revision still is someone's work, even if it came from this account.
    if (m_replaced.revision > 0 && latest.number > m_replaced.revision + 1) {
        co_return false;
    }
    const QString earliest = isoTime(parseTime(m_sentAt).addSecs(-clockMarginSeconds));
    const bool isNew = m_intent.overwrites
                           ? latest.number > m_replaced.revision
                           : item[field::ownerId] == run.plan().ownUserId && item[field::createdAt] >= earliest;
    if (m_sentGist.isEmpty()) {
        co_return isNew;
    }
    const QString gist = co_await gistOnServer(run, item);
    co_return gist == m_sentGist && (isNew || (m_intent.overwrites && gist != m_replaced.gist));
}

Task<QString> Publish::objectionToOverwriting(StepRun run, Record item) {
    const QString republished =
        joinSentences({Tr::tr("Someone has published another version since the plan was made."), lookAgain()});
    const Revision latest = co_await readLatestRevision(run.session(), item.ref(), run.stop());
    if (m_replaced.revision > 0 && latest.number > m_replaced.revision) {
        co_return republished;
    }
    if (item[field::updatedAt] == m_replaced.updatedAt || (m_replaced.updatedAt + m_replaced.gist).isEmpty()) {
        co_return QString();
    }
    // Not every site keeps revisions, so a later time of change is harmless only if the file is seen to be the same.
    if (m_replaced.gist.isEmpty()) {
        co_return joinSentences({Tr::tr("Someone has changed it since the plan was made."), lookAgain()});
    }
    const QString gist = co_await gistOnServer(run, item);
    co_return gist == m_replaced.gist ? QString() : republished;
}

Task<> Publish::save(StepRun run) {
    const Kind kind = run.step().item.kind();
    m_intent.file = co_await run.site().ask(locateBackup, m_intent.file);
    const Publishable file = co_await Publishable::check(m_intent.file);
    if (!m_intent.gist.isEmpty() && file.outline.gist != m_intent.gist) {
        throw Error(Fault::Conflict,
                    Tr::tr("%1 has been changed since the plan was made. Publish it again.").arg(file.path));
    }
    m_sentGist = file.outline.gist;
    m_sheets = file.outline.sheets;
    if (const Record old = seen(); m_intent.overwrites && !old.isNull()) {
        m_replaced.id = old.id();
        m_replaced.updatedAt = old[field::updatedAt];
        m_replaced.kept = Values::of(
            old, {field::description, field::showTabs, field::ownerId, field::isCertified, field::certificationNote});
        for (const QString& key : m_replaced.kept.keys()) {
            if (old.value(key).isNull() || (kind == Kind::Flow && key != field::ownerId)) {
                m_replaced.kept.remove(key);
            }
        }
        co_await readReplacedFile(run, old, &m_replaced);
    }
    if (m_intent.replacesSettings) {
        m_replaced.hiddenSheets.clear();
        for (const QString& key : QStringList{field::description, field::showTabs}) {
            if (m_intent.values.has(key)) {
                m_replaced.kept.set(key, m_intent.values[key]);
            }
        }
    }
    m_sentAt = isoNow();
}

Task<> Publish::readReplacedFile(StepRun run, Record item, Replaced* replaced) {
    // Only a workbook's file is needed, for its sheets.
    const auto [outline, error] = co_await attempt(outlineOnServer(run, item));
    if (error && (item.kind() == Kind::Workbook || error->fault() == Fault::Cancelled)) {
        throw Error(*error);
    }
    replaced->gist = outline.gist;
    replaced->hiddenSheets = co_await readHiddenSheets(run, item, outline);
}

Task<> Publish::requireStillReplaceable(StepRun run) {
    const Record item = co_await readTarget(run);
    QString objection = replacedIsGone();
    if (!item.isNull()) {
        objection = co_await objectionToOverwriting(run, item);
    }
    if (!objection.isEmpty()) {
        throw Error(Fault::Conflict, objection);
    }
}

Publish::Replaced Publish::asLeft(const Step& step) const {
    const qint64 expected = m_replaced.revision > 0 ? m_replaced.revision + 1 : 0;
    return {step.item.id, step.leftAt, m_landed ? m_landed->revision : expected, m_sentGist};
}

Task<std::optional<Reading>> Publish::send(StepRun run) {
    const QString password = run.step().secret;
    run.session()->transport().redactor().add(password);
    if (!m_landed) {
        co_await sendFile(run);
        const auto [reading, error] = co_await attempt(lookAtLanded(run));
        if (error) {
            throw Error(Fault::Broken, error->message());
        }
        if (reading.state != Reading::State::PartlyDone) {
            co_return reading;
        }
    }
    const Record item = seen();
    Values lost;
    for (const QString& key : m_replaced.kept.differingFrom(item)) {
        lost.set(key, m_replaced.kept[key]);
    }
    if (!lost.isEmpty()) {
        const Request request = co_await updateRequest(run, item, lost);
        co_await run.write(request);
        // A new owner makes Tableau drop the passwords.
        co_await attempt(lookAtLanded(run));
    }
    QList<Request> requests;
    for (const ItemRef& connection : std::as_const(m_connectionsWithoutPassword)) {
        requests << embedPasswordRequest(connection, m_intent.databaseUser, password);
    }
    co_await run.writeAll(requests);
    co_await sendTags(run, item.ref(), tagsAmong(m_intent.tags, item, false),
                      tagsAmong(m_intent.unwantedTags, item, true));
    co_return std::nullopt;
}

Task<Reply> Publish::upload(StepRun run, QByteArray payload, std::stop_token stop) {
    const Publishable file = Publishable::named(m_intent.file);
    for (Chunking chunking = Chunking::IfLarge;; chunking = Chunking::Always) {
        Request request = co_await preparePublish(run.session(), file, payload, chunking, run.plan().onBytes, stop);
        // A file that goes in chunks can take long enough for someone else to publish meanwhile.
        if (m_intent.overwrites && request.query.last().first == u"uploadSessionId") {
            co_await requireStillReplaceable(run);
        }
        if (file.kind != Kind::Flow) {
            request.query.emplace_back("asJob", "true");
        }
        if (file.kind == Kind::Workbook && m_intent.skipsConnectionCheck) {
            request.query.emplace_back("skipConnectionCheck", "true");
        }
        request.query.emplace_back("overwrite", m_intent.overwrites ? "true" : "false");
        const auto [reply, error] = co_await attempt(run.write(std::move(request)));
        if (!error) {
            co_return reply;
        }
        if (error->status() != 413 || chunking == Chunking::Always) {
            throw Error(*error);
        }
    }
}

Task<> Publish::sendFile(StepRun run) {
    const Kind kind = run.step().item.kind();
    std::stop_source either;
    const auto end = [&either] { either.request_stop(); };
    const std::stop_callback onStop(run.stop(), end);
    const std::stop_callback onHalt(run.plan().halt, end);

    Values values = m_intent.values;
    for (const QString& key : QStringList{field::description, field::showTabs}) {
        if (m_replaced.kept.has(key)) {
            values.set(key, m_replaced.kept[key]);
        }
    }
    QStringList hidden = m_sheets;
    hidden.removeIf([this](const QString& sheet) {
        return !m_intent.hiddenSheets.contains(sheet) &&
               (!m_replaced.hiddenSheets.contains(sheet) || m_intent.shownSheets.contains(sheet));
    });
    const DatabaseLogin login{
        m_intent.databaseUser, {m_intent.databaseServers.begin(), m_intent.databaseServers.end()}, run.step().secret};
    const QByteArray payload = writeXml({publishPayload(kind, values, hidden, login)});

    Record item;
    try {
        const Reply reply = co_await upload(run, payload, either.get_token());
        const XmlNode answer = parseXml(reply.body);
        item = itemFrom(stream(kind), answer);
        if (item.isNull()) {
            m_jobId = jobFrom(answer).id;
            item = co_await awaitPublishJob(run, m_jobId, values[field::projectId], either.get_token());
        }
    } catch (const Error& error) {
        // Tableau may have had all of a file that was cancelled.
        throw error.fault() == Fault::Cancelled ? Error(Fault::Broken, Tr::tr("It was cancelled on its way.")) : error;
    }
    co_await noteLanding(run, item);
}

/// Records what an undo, and the steps that follow, will compare with.
Task<> Publish::noteLanding(StepRun run, Record item) {
    m_landed = Landed{.id = item.id(), .values = Values::of(item, describingColumns(item.kind()))};
    const auto [latest, unread] = co_await attempt(readLatestRevision(run.session(), item.ref(), run.stop()));
    m_landed->revision = latest.number;
    if (!m_intent.overwrites) {
        if (const auto [rules, error] = co_await attempt(run.reads().rules(item.ref())); !error) {
            m_landed->rules = rules;
        }
    }
    if (item.kind() == Kind::Workbook) {
        if (const auto [views, error] = co_await attempt(run.readAll(Kind::View, item.ref())); !error) {
            m_views = views;
        }
    }
}

/// The file is there. What remains is whether all that it was to keep or embed is too.
Task<Reading> Publish::lookAtLanded(StepRun run) {
    const Record item = co_await run.reads().freshItem(ItemRef(run.step().item.stream, m_landed->id));
    if (item.isNull()) {
        co_return Reading::conflict(deletedMeanwhile());
    }
    setSeen(item);
    QStringList missing;
    for (const QString& key : m_replaced.kept.differingFrom(item)) {
        if (m_landed->values.has(key) && item.text(key) != m_landed->values[key]) {
            co_return Reading::conflict(
                joinSentences({Tr::tr("The file was published."), changedMeanwhile(key, item)}));
        }
        missing << item.stream().column(key)->label.toLower();
    }
    if (!(tagsAmong(m_intent.tags, item, false) + tagsAmong(m_intent.unwantedTags, item, true)).isEmpty()) {
        missing << Tr::tr("tags");
    }
    m_connectionsWithoutPassword.clear();
    if (needsSecret()) {
        const Kind kind = item.kind() == Kind::Datasource ? Kind::DatasourceConnection : Kind::WorkbookConnection;
        const QList<Record> connections = co_await run.readAll(kind, item.ref());
        for (const Record& connection : connections) {
            const auto isFor = [&connection](const Server& server) {
                return folded(server.host) == folded(connection[field::serverAddress]);
            };
            const bool isMeant =
                m_intent.databaseServers.isEmpty() || std::ranges::any_of(m_intent.databaseServers, isFor);
            if (isMeant && connection[field::userName] == m_intent.databaseUser &&
                connection[field::embedPassword] == false) {
                m_connectionsWithoutPassword << item.ref().child(kind, connection.id());
                missing << Tr::tr("embedded password");
            }
        }
    }
    Reading reading = Reading::done(item);
    if (!missing.isEmpty()) {
        missing.removeDuplicates();
        reading.state = Reading::State::PartlyDone;
        reading.reason =
            Tr::tr("The file was published, but these are not as they should be: %1.").arg(missing.join(", "));
        reading.restIsUnsent = true;
    }
    co_return reading;
}

void Publish::keep(Store& store, const Step& step, bool written) const {
    const Record item = seen();
    if (item.isNull()) {
        return;
    }
    ItemChange::keep(store, step, written);
    if (!m_views) {
        return;
    }
    const QStringList current = idsOf(*m_views);
    for (const Record& view : selectRecords(
             store.database(), queryOf(Kind::View, {{{field::workbookId}, Filter::Test::Equals, item.id()}}))) {
        if (!current.contains(view.id())) {
            store.removeWritten(view.ref());
        }
    }
    const Values ofWorkbook{{field::workbookId, item.id()},
                            {field::projectId, item[field::projectId]},
                            {field::ownerId, item[field::ownerId]}};
    for (const Record& view : *m_views) {
        store.putWritten(ofWorkbook.appliedTo(view));
    }
}

QList<Step> Publish::reverse(const Reversal& reversal) const {
    if (m_intent.overwrites) {
        return {};
    }
    const Step& step = reversal.step;
    LeftItem left = leftBy(reversal);
    left.record.set(field::tags, left.record.tags() + tagsAmong(m_intent.tags, left.record, false));
    Step back = deleteContentStep(step.item, step.name, m_landed ? versionOf(left.record) : QString());
    back.premises = {hasValues(step.item, left.values), notChangedSince(left.at, m_landed ? m_landed->revision : 0),
                     nothingAttached()};
    if (step.item.kind() == Kind::Datasource) {
        back.premises << noReaderSinceMade();
    }
    if (left.rules) {
        back.premises << hasRules(step.item, step.name, {}, *left.rules);
    }
    return {back};
}

} // namespace tw
