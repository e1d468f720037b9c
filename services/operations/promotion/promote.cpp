// Copying workbooks and data sources from another site into this one.

#include "services/operations/common/premises.h"
#include "services/operations/promotion/parcel.h"
#include "services/operations/publishing/loginoptions.h"
#include "services/operations/publishing/namesake.h"
#include "services/operations/publishing/parcelfolder.h"
#include "services/operations/publishing/publishchange.h"
#include "services/transfer/serverdocument.h"

namespace tw {
namespace {

struct Promotion {
    /// Workbooks and data sources of the other site.
    QList<Record> items;
    OtherSite source;
    /// The project on the target site.
    Record project;
    bool overwrite = false;
    /// Each is "OLD=NEW".
    QStringList hostMaps;
    Login login;
};

/// Reduces a data source to what a workbook depends on, since the plan history stores it: the user filters, and the
/// fields that the workbook names.
Document asExpectedBy(const Document& workbook, const QString& contentUrl, const Document& source) {
    QSet<QString> named;
    for (const Document::Source& each : workbook.sources) {
        if (each.contentUrl == contentUrl) {
            named += QSet<QString>(each.undeclared.begin(), each.undeclared.end());
            std::ranges::for_each(each.fields, [&named](const Document::Field& field) { named << field.name; });
        }
    }
    Document::Source expected;
    for (const Document::Field& field : source.sources.value(0).fields) {
        if (field.isUserFilter) {
            expected.fields << field;
        } else if (named.contains(field.name)) {
            expected.fields.append({.name = field.name, .datatype = field.datatype});
        }
    }
    return {.sources = {expected}};
}

QMap<QString, QString> parseHostMaps(const QStringList& texts) {
    QMap<QString, QString> hosts;
    for (const QString& text : texts) {
        const QString from = folded(text.section('=', 0, 0).trimmed());
        const QString to = text.section('=', 1).trimmed();
        if (from.isEmpty() || to.isEmpty() || hosts.value(from, to) != to) {
            throw Error(
                Fault::BadInput,
                Tr::tr("%1 is not a valid host mapping, or its host is mapped already. Write it as test-db=live-db.")
                    .arg(inQuotes(text)));
        }
        requireXmlText(to, Tr::tr("host"));
        hosts[from] = to;
    }
    return hosts;
}

/// Reads all that it needs of the other site in one go, since the two may share a token, and signs out of that.
class PromotionPlanner {
public:
    PromotionPlanner(Site* target, Site* source, Promotion what, std::stop_token stop)
        : m_target(target), m_source(source), m_what(std::move(what)), m_stop(std::move(stop)),
          m_hosts(parseHostMaps(m_what.hostMaps)),
          m_plan(makePlan(Tr::tr("Promote %1 from %2").arg(namesOf(m_what.items), m_what.source.name), {})) {}

    Task<Plan> run() {
        const SignIn here = co_await m_target->open(m_stop);
        SharedReads reads(m_target, m_stop);
        m_tree = co_await reads.projects();
        if (m_tree.project(m_what.project.id()).isNull()) {
            throw Error(Fault::BadInput, Tr::tr("The project %1 is no longer on the site. Sync and choose another.")
                                             .arg(inQuotes(m_what.project.name())));
        }
        m_sourcesHere = co_await reads.list(Kind::Datasource);
        m_folder = std::make_shared<ParcelFolder>(*m_target);

        const std::optional<Error> error = co_await attempt(fetchAll(here));
        co_await m_source->session().close();
        if (error) {
            throw error->withMessage(Tr::tr("On %1: %2").arg(m_what.source.name, error->message()));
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
            throw Error(Fault::BadInput, Tr::tr("The site to promote from is the same as the site to promote to. "
                                                "Choose another site to promote from."));
        }
        SharedReads reads(m_source, m_stop);
        m_treeThere = co_await reads.projects();
        const std::shared_ptr<const Listing> sources = co_await reads.list(Kind::Datasource);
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
        for (const Parcel& parcel : std::as_const(m_parcels)) {
            m_documentsThere[parcel.item.id()] = parcel.document;
        }
        for (const Parcel& parcel : std::as_const(m_parcels)) {
            for (const QString& url : parcel.document.contentUrls()) {
                co_await readSourceThere(m_sourcesThere.value(url));
            }
        }
    }

    Task<> readSourceThere(Record source) {
        if (!source.isNull() && !m_documentsThere.contains(source.id())) {
            const Document document = co_await readServerDocument(m_source, source, m_stop);
            m_documentsThere[source.id()] = document;
        }
    }

    Task<> fetch(Record item, qsizetype place) {
        const Parcel parcel =
            co_await fetchParcel(m_source, item, m_folder->path(), !m_what.source.isOnlyShown, m_stop);
        m_parcels[place] = parcel;
    }

    /// The data sources that the parcels read, that are not parcels yet, and whose names no data source on this site
    /// has.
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

    /// The data sources on this site with the same name. Of several, the one in the target project; or, if that has
    /// none or it would have to stand for two, those in a project with the same name as the original's project.
    QList<Record> candidatesFor(const Record& there) const {
        const QList<Record> all = m_sourcesHere->named(there.name());
        QList<Record> alike = all;
        alike.removeIf([&](const Record& each) {
            return folded(m_tree.project(each[field::projectId]).name()) !=
                   folded(m_treeThere.project(there[field::projectId]).name());
        });
        QList<Record> inProject = all;
        inProject.removeIf([this](const Record& each) { return each[field::projectId] != m_what.project.id(); });
        if (all.size() <= 1 || (inProject.size() == 1 && namesakesReadThere(there).size() <= 1)) {
            return all.size() <= 1 ? all : inProject;
        }
        return alike;
    }

    /// The sources of the other site that the parcels read, and that have this one's name.
    QList<Record> namesakesReadThere(const Record& there) const {
        QMap<QString, Record> found;
        for (const Parcel& parcel : m_parcels) {
            for (const QString& url : parcel.document.contentUrls()) {
                if (const Record other = m_sourcesThere.value(url); folded(other.name()) == folded(there.name())) {
                    found[url] = other;
                }
            }
        }
        return found.values();
    }

    bool sharesItsTarget(const Record& there) const {
        return std::ranges::any_of(namesakesReadThere(there), [&](const Record& other) {
            return other.id() != there.id() && !m_stepOfSource.contains(other.id()) &&
                   idsOf(candidatesFor(other)) == idsOf(candidatesFor(there));
        });
    }

    /// Adds to the step's `needs` if this plan brings the source.
    SourceMove moveFor(const Parcel& parcel, const QString& url, Step& step) {
        const Record there = m_sourcesThere.value(url);
        SourceMove need{.contentUrl = url,
                        .name = there.name(),
                        .expected = asExpectedBy(parcel.document, url, m_documentsThere.value(there.id()))};
        const QList<Record> here = candidatesFor(there);
        if (there.isNull()) {
            need.problem = Tr::tr("This workbook uses a published data source (%1) that %2 does not have.")
                               .arg(url, m_what.source.name);
        } else if (m_stepOfSource.contains(there.id())) {
            step.needs << m_stepOfSource[there.id()];
            need.id = m_plan.steps[step.needs.last()].subjectId();
            need.isBrought = true;
        } else if (here.size() == 1 && sharesItsTarget(there)) {
            need.problem = Tr::tr("%1 has several data sources named %2, and on this site they would all become one. "
                                  "For each of them, publish a data source of that name on this site, in a project "
                                  "with the same name as the original's project.")
                               .arg(m_what.source.name, inQuotes(there.name()));
        } else if (here.size() == 1) {
            need.id = here.first().id();
        } else {
            need.problem = Tr::tr("Several data sources on this site are named %1, and none is in the target project. "
                                  "Rename all but one, or promote into the project that has the right one.")
                               .arg(inQuotes(there.name()));
        }
        return need;
    }

    PublishIntent intentFor(const Parcel& parcel) const {
        const Record& item = parcel.item;
        PublishIntent intent{.origin = {.file = parcel.file, .hosts = m_hosts},
                             .values = {{field::name, item.name()},
                                        {field::projectId, m_what.project.id()},
                                        {field::description, item[field::description]}},
                             .hiddenSheets = parcel.hiddenSheets,
                             .skipsConnectionCheck = true,
                             .replacesSettings = true,
                             .tags = item.tags(),
                             .givenLogin = m_what.login,
                             .mayChangeAccount = m_parcels.size() == 1};
        if (item.kind() == Kind::Workbook) {
            intent.values.setFlag(field::showTabs, item[field::showTabs] == true);
        }
        for (Login login : parcel.embeddedLogins) {
            login.host = m_hosts.value(folded(login.host), login.host);
            intent.formerLogins << login;
        }
        return intent;
    }

    /// The existing item that this one would replace. Throws if it may not be replaced.
    Task<Record> namesakeOf(Record item) {
        const QString key = kindName(item.kind()) + folded(item.name());
        if (m_names.contains(key)) {
            throw Error(Fault::BadInput, Tr::tr("Two of these items are named %1, and a project can hold only one of "
                                                "that name. Promote them separately.")
                                             .arg(inQuotes(item.name())));
        }
        m_names << key;
        const Record existing = co_await readNamesake(m_target, item.kind(), item.name(), m_what.project.id(), m_stop);
        if (!existing.isNull() && (!m_what.overwrite || !idsOf(m_what.items).contains(item.id()))) {
            throw Error(Fault::BadInput,
                        Tr::tr("The project already has a %1 named %2. Choose another project, or choose to overwrite "
                               "it. On the command line, add --overwrite to overwrite it.")
                            .arg(item.stream().singular.toLower(), inQuotes(item.name())));
        }
        co_return existing;
    }

    Task<> addSteps(Parcel parcel) {
        const Record item = parcel.item;
        const QString projectId = m_what.project.id();
        const Record existing = co_await namesakeOf(item);
        Step step{.item = {&item.stream(), existing.id()}, .name = existing.isNull() ? item.name() : existing.name()};
        PublishIntent intent = intentFor(parcel);
        for (const QString& url : parcel.document.contentUrls()) {
            intent.origin.moves << moveFor(parcel, url, step);
        }
        if (existing.isNull()) {
            step.placeholder = newId();
            step.premises << governedBy(projectId, m_tree.lockOver(projectId));
            step.summary = Tr::tr("Publish it in %1.").arg(inQuotes(m_tree.pathOf(projectId)));
        } else {
            intent.overwrites = true;
            intent.values.set(field::name, step.name);
            step.summary = Tr::tr("Back up the existing item on this site, and overwrite it.");
            step.warning = item[field::hasExtracts] == true ? QString() : extractWarning(existing);
        }
        const auto change = std::make_shared<Publish>(publishing::promote, intent, Replaced{existing.id()});
        change->hold(m_folder);
        step.change = change;
        m_stepOfSource[item.id()] = m_plan.steps.size();
        m_plan.steps << step;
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
            m_plan.notes << Tr::tr("None of these items connects to %1, so that host mapping has no effect.")
                                .arg(unused.keys().join(", "));
        }
    }

    Site* m_target;
    Site* m_source;
    Promotion m_what;
    std::stop_token m_stop;
    QMap<QString, QString> m_hosts;
    Plan m_plan;
    ProjectTree m_tree{{}};
    ProjectTree m_treeThere{{}};
    std::shared_ptr<const Listing> m_sourcesHere;
    /// By content URL.
    QHash<QString, Record> m_sourcesThere;
    /// By the id that an item has there.
    QHash<QString, Document> m_documentsThere;
    std::shared_ptr<ParcelFolder> m_folder;
    QList<Parcel> m_parcels;
    /// By the id that an item has on the other site.
    QHash<QString, qsizetype> m_stepOfSource;
    QSet<QString> m_names;
};

Task<Plan> planPromotion(Site* target, Promotion what, std::stop_token stop) {
    const std::shared_ptr<Site> source = co_await what.source.connect(stop);
    PromotionPlanner planner(target, source.get(), what, stop);
    co_return co_await planner.run();
}

} // namespace

void declarePromotion(Catalog& catalog) {
    Operation operation{.command = "promote",
                        .help = Tr::tr("Copy workbooks or data sources from another site into this one")};
    operation.canBeVerified = true;
    operation.note = Tr::tr("Any published data sources that the workbooks use and this site lacks are copied too. "
                            "Nothing changes on the other site.");
    // Data sources first, since the workbooks may read them.
    const auto items = operation.items({.name = input::subjects,
                                        .help = Tr::tr("LUIDs, names or paths on the other site"),
                                        .kinds = {Kind::Datasource, Kind::Workbook}});
    const auto project = operation.item({.name = "--project",
                                         .help = Tr::tr("The project on this site to publish them in"),
                                         .label = Tr::tr("Project"),
                                         .fieldName = "project",
                                         .required = true,
                                         .kinds = {Kind::Project}});
    operation.text({.name = input::fromSite,
                    .help = Tr::tr("The other site's profile; or set TABWARDEN_FROM_SITE"),
                    .valueName = "PROFILE"});
    const auto hosts = operation.texts({.name = "--map-host",
                                        .help = Tr::tr("Replace the database host OLD with NEW in their connections"),
                                        .label = Tr::tr("Database hosts"),
                                        .fieldName = "hosts",
                                        .hint = Tr::tr("test-db=live-db, one on each line"),
                                        .valueName = "OLD=NEW"});
    const auto overwrite = operation.flag({.name = "--overwrite",
                                           .help = Tr::tr("Overwrite items of the same name in the project"),
                                           .label = Tr::tr("Overwrite items of the same name"),
                                           .fieldName = "overwrite"});
    const LoginOptions login(operation, LoginOptions::InForm::LeftToThePreview);
    operation.takeHarms();
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planPromotion(site, {in[items], in.otherSite(), in[project], in[overwrite], in[hosts], login.given(in)},
                             stop);
    };
    catalog.operations << operation;
}

} // namespace tw
