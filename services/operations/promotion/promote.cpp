#include "services/operations/promotion/promote.h"

#include "services/documents/fit.h"
#include "services/operations/common/premises.h"
#include "services/operations/promotion/promotesteps.h"
#include "services/operations/publishing/namesake.h"
#include "services/operations/publishing/overwritepreview.h"
#include "services/transfer/serverdocument.h"

namespace tw {
namespace {

QMap<QString, QString> parseHostMaps(const QStringList& texts) {
    QMap<QString, QString> hosts;
    for (const QString& text : texts) {
        const QString from = folded(text.section('=', 0, 0).trimmed());
        const QString to = text.section('=', 1).trimmed();
        if (from.isEmpty() || to.isEmpty() || hosts.value(from, to) != to) {
            throw Error(Fault::BadInput,
                        Tr::tr("%1 maps no host, or one that is mapped already. Write it as test-db=live-db.")
                            .arg(inQuotes(text)));
        }
        requireXmlText(to, Tr::tr("host"));
        hosts[from] = to;
    }
    return hosts;
}

class PromotionPlanner {
public:
    PromotionPlanner(Site* target, Site* source, Promotion what, std::stop_token stop)
        : m_target(target), m_source(source), m_what(std::move(what)), m_stop(std::move(stop)),
          m_hosts(parseHostMaps(m_what.hostMaps)),
          m_plan(makePlan(Tr::tr("Promote %1 from %2").arg(namesOf(m_what.items), m_what.sourceName), {})) {}

    Task<Plan> run() {
        const SignIn here = co_await m_target->open(m_stop);
        SharedReads reads(m_target, m_stop);
        m_tree = co_await reads.projects();
        if (m_tree.project(m_what.project.id()).isNull()) {
            throw Error(Fault::BadInput, Tr::tr("The project %1 is no longer on the site. Sync and choose another.")
                                             .arg(inQuotes(m_what.project.name())));
        }
        m_sourcesHere = co_await reads.wholeList(Kind::Datasource);
        m_folder = std::make_shared<ParcelFolder>(*m_target);

        const std::optional<Error> error = co_await attempt(fetchAll(here));
        co_await m_source->session().close();
        if (error) {
            throw error->withMessage(Tr::tr("On %1: %2").arg(m_what.sourceName, error->message()));
        }
        std::ranges::stable_partition(m_parcels,
                                      [](const Parcel& each) { return each.item.kind() == Kind::Datasource; });
        for (const Parcel& parcel : std::as_const(m_parcels)) {
            co_await addSteps(parcel);
        }
        noteUnusedHosts();
        co_return std::as_const(m_plan);
    }

private:
    Task<> fetchAll(SignIn here) {
        const SignIn there = co_await m_source->open(m_stop);
        if (there.siteId == here.siteId && there.server.address == here.server.address) {
            throw Error(Fault::BadInput, Tr::tr("That is the site that would be changed. Promote from another."));
        }
        SharedReads reads(m_source, m_stop);
        const std::shared_ptr<const Listing> sources = co_await reads.wholeList(Kind::Datasource);
        for (const Record& source : sources->byId()) {
            m_sourcesThere[source[field::contentUrl]] = source;
        }
        for (QList<Record> round = m_what.items; !round.isEmpty(); round = sourcesToBring()) {
            const qsizetype first = m_parcels.size();
            m_parcels.resize(first + round.size());
            auto all =
                forEachIndex(round.size(), m_source->connection().parallel,
                             [this, first, round](qsizetype index) { return fetch(round[index], first + index); });
            co_await all;
        }
    }

    Task<> fetch(Record item, qsizetype place) {
        const Parcel parcel = co_await fetchParcel(m_source, item, m_folder->path(), !m_what.isOnlyShown, m_stop);
        m_parcels[place] = parcel;
    }

    /// Those that the parcels read, that are not among them, and that have no namesake here.
    QList<Record> sourcesToBring() const {
        QSet<QString> fetched;
        for (const Parcel& parcel : m_parcels) {
            fetched << parcel.item.id();
        }
        QList<Record> wanted;
        for (const Parcel& parcel : m_parcels) {
            for (const QString& url : parcel.document.contentUrls()) {
                const Record source = m_sourcesThere.value(url);
                if (!source.isNull() && !fetched.contains(source.id()) &&
                    m_sourcesHere->named(source.name()).isEmpty()) {
                    fetched << source.id();
                    wanted << source;
                }
            }
        }
        return wanted;
    }

    /// Adds to `step.needs` if this plan brings it.
    Promote::Need needFor(const QString& url, Step& step) const {
        const Record there = m_sourcesThere.value(url);
        Promote::Need need{url, there.name()};
        QList<Record> here = m_sourcesHere->named(there.name());
        if (here.size() > 1) {
            here.removeIf([this](const Record& each) { return each[field::projectId] != m_what.project.id(); });
        }
        if (there.isNull()) {
            need.problem =
                Tr::tr("It reads a published data source (%1) that %2 does not have.").arg(url, m_what.sourceName);
        } else if (m_stepOfSource.contains(there.id())) {
            step.needs << m_stepOfSource[there.id()];
            need.id = m_plan.steps[step.needs.last()].subjectId();
        } else if (here.size() == 1) {
            need.id = here.first().id();
        } else {
            need.problem =
                Tr::tr("Several data sources here are named %1, and none is in this project. Rename all but one, or "
                       "promote into the project of the right one.")
                    .arg(inQuotes(there.name()));
        }
        return need;
    }

    /// About the sources that are here already, and so stay as they are.
    Task<QString> warnOfNeeds(Parcel parcel, QList<Promote::Need> needs, Rewrite* rewrite) {
        QStringList warnings;
        for (const Promote::Need& need : std::as_const(needs)) {
            const Record here = m_sourcesHere->byId().value(need.id);
            if (!need.problem.isEmpty()) {
                warnings << Tr::tr("It will not be sent. %1").arg(need.problem);
            } else if (!here.isNull()) {
                QSet<QString>& replaced = m_urlsReplacedBy[here.id()];
                if ((replaced << need.contentUrl).size() > 1) {
                    warnings << Tr::tr("%1 has several data sources named %2, and here they all become one.")
                                    .arg(m_what.sourceName, inQuotes(need.name));
                }
                rewrite->sources[need.contentUrl] = {here[field::contentUrl], here.name(), need.name};
                if (!m_stepOfSource.contains(m_sourcesThere[need.contentUrl].id())) {
                    warnings << co_await misfitWith(here, parcel.document, need.contentUrl);
                }
            }
        }
        co_return joinSentences(warnings);
    }

    Task<QString> misfitWith(Record here, Document workbook, QString contentUrl) {
        if (!m_documentsHere.contains(here.id())) {
            const Outcome<Document> read = co_await attempt(readServerDocument(m_target, here, m_stop));
            throwIfStopped(m_stop);
            m_documentsHere[here.id()] = read;
        }
        const auto& [document, error] = m_documentsHere[here.id()];
        co_return error
            ? Tr::tr("Whether %1 has its fields is not known. %2").arg(inQuotes(here.name()), error->message())
            : SourceFit::of(workbook, contentUrl, Document(), document).describe(here.name());
    }

    Publish::Intent intentFor(const Parcel& parcel) const {
        const Record& item = parcel.item;
        Publish::Intent intent{.values = {{field::name, item.name()},
                                          {field::projectId, m_what.project.id()},
                                          {field::description, item[field::description]}},
                               .hiddenSheets = parcel.hiddenSheets,
                               .skipsConnectionCheck = true,
                               .replacesSettings = true,
                               .tags = item.tags()};
        if (item.kind() == Kind::Workbook) {
            intent.values.setFlag(field::showTabs, item[field::showTabs] == true);
        }
        return intent;
    }

    /// The one that the item would replace. Throws if it may not.
    Task<Record> namesakeOf(Record item) {
        const QString key = kindName(item.kind()) + folded(item.name());
        if (m_names.contains(key)) {
            throw Error(Fault::BadInput,
                        Tr::tr("Two of these are named %1, and one project holds only one. Promote them apart.")
                            .arg(inQuotes(item.name())));
        }
        m_names << key;
        const Record existing = co_await readNamesake(m_target, item.kind(), item.name(), m_what.project.id(), m_stop);
        if (!existing.isNull() && (!m_what.overwrite || !idsOf(m_what.items).contains(item.id()))) {
            throw Error(Fault::BadInput,
                        Tr::tr("The project has a %1 named %2 already. Choose another project, or overwrite it "
                               "(--overwrite).")
                            .arg(item.stream().singular.toLower(), inQuotes(item.name())));
        }
        co_return existing;
    }

    Task<> addSteps(Parcel parcel) {
        const Record item = parcel.item;
        const QString projectId = m_what.project.id();
        const Record existing = co_await namesakeOf(item);
        Step step{.item = {&item.stream(), existing.id()}, .name = existing.isNull() ? item.name() : existing.name()};
        Promote::Origin origin{.file = parcel.file, .hosts = m_hosts};
        for (const QString& url : parcel.document.contentUrls()) {
            origin.needs << needFor(url, step);
        }
        Rewrite rewrite = rewriteFor(m_target->connection(), m_hosts);
        step.warning = co_await warnOfNeeds(parcel, origin.needs, &rewrite);
        Publish::Intent intent = intentFor(parcel);
        Publish::Replaced replaced;
        QList<Record> connections = parcel.connections;
        if (existing.isNull()) {
            step.placeholder = newId();
            step.premises << governedBy(projectId, m_tree.lockOver(projectId));
            step.summary = Tr::tr("Publish it in %1.").arg(inQuotes(m_tree.pathOf(projectId)));
        } else {
            intent.overwrites = true;
            intent.values.set(field::name, step.name);
            replaced = co_await atLatestRevision(m_target, existing, m_stop);
            // Where no revisions are kept, any change is an objection.
            replaced.updatedAt = replaced.revision == 0 ? existing[field::updatedAt] : QString();
            connections << co_await readConnections(m_target, existing.ref(), m_stop);
            const OverwritePreview preview = co_await previewOf(existing, parcel, rewrite);
            step.summary = Tr::tr("Save the one that is here, and publish over it. %1").arg(preview.difference);
            step.warning = joinSentences({step.warning, preview.warning});
        }
        step.change = std::make_shared<Promote>(intent, replaced, origin, m_folder);
        m_stepOfSource[item.id()] = m_plan.steps.size();
        m_plan.steps << step;
        addLogins(parcel, connections);
    }

    Task<OverwritePreview> previewOf(Record existing, Parcel parcel, Rewrite rewrite) const {
        if (parcel.file.endsWith(".hyper")) {
            co_return OverwritePreview();
        }
        const auto reading = QtConcurrent::run(documentAfter, parcel.file, rewrite);
        const Document after = co_await reading;
        co_return co_await previewOverwrite(m_target, existing, after, m_stop);
    }

    /// For the step that was added last. `connections` are the item's there, and any that it has here.
    void addLogins(const Parcel& parcel, const QList<Record>& connections) {
        const auto mapped = [this](const Record& connection) {
            const QString host = connection[field::serverAddress];
            return Login{m_hosts.value(folded(host), host), {}, connection[field::userName]};
        };
        QList<Login> coming;
        for (const Document::Source& source : parcel.document.sources) {
            for (const Record& connection : parcel.connections) {
                if (std::ranges::any_of(source.links, [&connection](const Document::Link& link) {
                        return folded(link.server) == folded(connection[field::serverAddress]);
                    })) {
                    coming << mapped(connection);
                }
            }
        }
        const qsizetype index = m_plan.steps.size() - 1;
        QStringList names;
        QStringList replaced;
        for (const Record& connection : connections) {
            const Login login = mapped(connection);
            if (connection[field::embedPassword] != true || names.contains(login.describe())) {
                continue;
            }
            if (embedsAPassword(connection) && !coming.contains(login) &&
                !idsOf(parcel.connections).contains(connection.id())) {
                replaced << login.describe();
                continue;
            }
            names << login.describe();
            if (m_what.embeds && embedsAPassword(connection) && coming.contains(login) && m_what.embeds(login)) {
                const Step& published = m_plan.steps[index];
                Step embed = embedLoginStep({published.item.stream, published.subjectId()}, published.name, login);
                embed.needs << index;
                m_plan.steps << embed;
            }
        }
        QString& warning = m_plan.steps[index].warning;
        if (replaced.removeDuplicates(); !replaced.isEmpty()) {
            warning = joinSentences(
                {warning, Tr::tr("The one that is here connects as %1, and the file that replaces it does not. "
                                 "Set that login again afterwards.")
                              .arg(replaced.join(", "))});
        }
        if (!names.isEmpty()) {
            warning =
                joinSentences({warning, Tr::tr("Embedded credentials cannot come along (%1).").arg(names.join(", "))});
        }
    }

    void noteUnusedHosts() {
        QMap<QString, QString> unused = m_hosts;
        for (const Parcel& parcel : std::as_const(m_parcels)) {
            for (const Document::Source& source : parcel.document.sources) {
                for (const Document::Link& link : source.isPublished ? QList<Document::Link>() : source.links) {
                    unused.remove(folded(link.server));
                }
            }
        }
        if (!unused.isEmpty()) {
            m_plan.notes << Tr::tr("None of these connects to %1, so that maps nothing.").arg(unused.keys().join(", "));
        }
    }

    Site* m_target;
    Site* m_source;
    Promotion m_what;
    std::stop_token m_stop;
    QMap<QString, QString> m_hosts;
    Plan m_plan;
    ProjectTree m_tree{{}};
    std::shared_ptr<const Listing> m_sourcesHere;
    /// By content URL.
    QHash<QString, Record> m_sourcesThere;
    QHash<QString, Outcome<Document>> m_documentsHere;
    /// By the id of a source here, the content URLs of those there whose place it takes.
    QHash<QString, QSet<QString>> m_urlsReplacedBy;
    std::shared_ptr<ParcelFolder> m_folder;
    QList<Parcel> m_parcels;
    /// By the id that an item has on the other site.
    QHash<QString, qsizetype> m_stepOfSource;
    QSet<QString> m_names;
};

} // namespace

Task<Plan> planPromotion(Site* target, Site* source, Promotion what, std::stop_token stop) {
    PromotionPlanner planner(target, source, std::move(what), std::move(stop));
    co_return co_await planner.run();
}

} // namespace tw
