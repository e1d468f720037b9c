#include "services/operations/publishing/hazards.h"

#include "services/core/text.h"
#include "services/documents/fit.h"
#include "services/operations/inventory/readers.h"
#include "services/transfer/serverdocument.h"

namespace tw {
namespace {

constexpr qsizetype mostNamedInHazard = 25;

bool hasHost(const QList<Login>& logins, const QString& host) {
    return std::ranges::any_of(logins, [&host](const Login& each) { return folded(each.host) == folded(host); });
}

bool hasAccount(const QList<Login>& logins, const Login& login) {
    return std::ranges::any_of(logins, [&login](const Login& each) { return isSameAccount(each, login); });
}

QString quotedList(QStringList names) {
    std::ranges::transform(names, names.begin(), inQuotes);
    return someOf(names, mostNamedInHazard);
}

/// What goes wrong inside a document when `after` takes the place of `before`. The plan history stores these texts, and
/// an undo compares them (`Undoing::ownHazards`), so rewording one affects the undo of earlier plans.
QList<Hazard> hazardsBetween(const ConnectedDocument& before, const ConnectedDocument& after) {
    QList<Hazard> found;
    if (const QStringList filters = userFiltersLost(before, after); !filters.isEmpty()) {
        found.append(
            {Harm::LostRowSecurity, Tr::tr("Row-level security is lost, since these user filters stop applying: %1.")
                                        .arg(quotedList(filters))});
    }
    for (const auto& [old, heir] : pairSources(before.document, after.document)) {
        if (old.isPublished && heir.isPublished && before.published.contains(old.contentUrl) &&
            after.published.contains(heir.contentUrl)) {
            const SourceFit fit = SourceFit::of(after.document, heir.contentUrl, before.published[old.contentUrl],
                                                after.published[heir.contentUrl]);
            if (const QString misfit = fit.describe(heir.label()); !misfit.isEmpty()) {
                found.append({Harm::MissingFields, misfit});
            }
        }
    }
    return found;
}

class Assessor {
public:
    Assessor(StepRun run, PublishIntent intent, ComingFile coming, Overwritten overwritten)
        : m_run(run), m_intent(std::move(intent)), m_coming(std::move(coming)), m_old(std::move(overwritten)),
          m_after(loginsIn(m_coming.rewritten.document)) {}

    Task<Assessment> run() {
        if (m_intent.origin.isOfAnotherSite) {
            add(hazardsBetween(m_coming.original, m_coming.rewritten));
        } else if (m_intent.origin.isRepoint() && m_old.item.isNull()) {
            co_await compareWith(m_coming.original.document);
        }
        for (const Login& login : std::as_const(m_intent.formerLogins)) {
            if (!hasHost(m_intent.logins, login.host)) {
                m_found.welcomeLogins << login;
            }
        }
        if (m_old.item.isNull()) {
            co_return std::as_const(m_found);
        }
        co_await compareWith(m_old.document);
        if (m_old.item.kind() == Kind::Datasource) {
            co_await checkReaders();
        }
        checkViews();
        checkPasswords();
        if (m_intent.origin.isOfAnotherSite) {
            checkDatabases();
        }
        if (m_intent.undoing) {
            checkConnectionsSinceLeft();
            m_found.hazards.removeIf(
                [this](const Hazard& each) { return m_intent.undoing->ownHazards.contains(each.text); });
        }
        std::ranges::stable_sort(m_found.hazards, {}, &Hazard::harm);
        co_return std::as_const(m_found);
    }

private:
    void add(const QList<Hazard>& hazards) {
        for (const Hazard& hazard : hazards) {
            if (!m_found.hazards.contains(hazard)) {
                m_found.hazards << hazard;
            }
        }
    }

    /// Reads the published sources that one of the two has and the other has not.
    Task<> compareWith(Document document) {
        ConnectedDocument before{document};
        ConnectedDocument after = m_coming.rewritten;
        const QList<SourcePair> pairs = pairSources(before.document, after.document);
        for (const SourcePair& pair : pairs) {
            const QString oldUrl = pair.before.contentUrl;
            const QString newUrl = pair.after.contentUrl;
            if (oldUrl == newUrl) {
                // So that its filters count on both sides, or on neither.
                if (after.published.contains(newUrl)) {
                    before.published[oldUrl] = after.published[newUrl];
                }
                continue;
            }
            const QString oldId = co_await readSourceInto(&before, oldUrl, QString());
            const QString newId = co_await readSourceInto(&after, newUrl, m_coming.sourceIds.value(newUrl));
            if (!newUrl.isEmpty() && newId.isEmpty()) {
                add({{Harm::MissingFields,
                      Tr::tr("It would use the published data source %1 (%2), which this site does not have.")
                          .arg(inQuotes(pair.after.label()), newUrl)}});
            }
            if (!oldId.isEmpty() && !newId.isEmpty()) {
                m_found.sources[oldId] = newId;
            }
        }
        add(hazardsBetween(before, after));
        std::ranges::transform(hazardsBetween(after, before), std::back_inserter(m_found.reverseHazards),
                               &Hazard::text);
    }

    /// Returns its id, which is empty if there is no such source.
    Task<QString> readSourceInto(ConnectedDocument* connected, QString contentUrl, QString knownId) {
        if (contentUrl.isEmpty() || (!knownId.isEmpty() && connected->published.contains(contentUrl))) {
            co_return knownId;
        }
        const Record source = co_await sourceAtUrl(m_run, contentUrl);
        if (!source.isNull()) {
            const Document document = co_await sourceDocument(m_run, source);
            connected->published[contentUrl] = document;
        }
        co_return source.id();
    }

    /// The data source as it will be. A bare extract is taken to have the columns that it has now, and nothing else.
    Document sourceAfter() const {
        if (!m_coming.path.endsWith(".hyper", Qt::CaseInsensitive) || m_old.document.sources.isEmpty()) {
            return m_coming.rewritten.document;
        }
        Document bare = m_old.document;
        bare.sources.first().fields.removeIf([](const Document::Field& field) { return field.isDerived; });
        return bare;
    }

    Task<> checkReaders() {
        const Document after = sourceAfter();
        const QStringList changed = fieldsLostOrRetyped(m_old.document, after);
        if (changed.isEmpty()) {
            co_return;
        }
        checkMetrics(changed);
        QList<Belonging> readers = m_old.inventory.ofPart(part::reader);
        // One that the plan goes on to overwrite is checked in its own step.
        readers.removeIf([this](const Belonging& each) {
            return m_run.plan().stepsByItem.contains(each.item.id) && !each.item.id.isEmpty();
        });
        QStringList verdicts(readers.size());
        auto reading = forEachIndex(readers.size(), m_run.site().connection().parallel, [&](qsizetype index) {
            return checkReader(readers[index], after, &verdicts[index]);
        });
        co_await reading;
        verdicts.removeAll(QString());
        if (!verdicts.isEmpty()) {
            m_found.hazards.append(
                {Harm::MissingFields,
                 Tr::tr("The new file lacks fields or changes their data type, which breaks these workbooks: %1.")
                     .arg(someOf(verdicts, mostNamedInHazard))});
        }
        if (!m_old.inventory.isSureOf(part::reader)) {
            m_found.hazards.append(
                {Harm::MissingFields, Tr::tr("Not all the workbooks that use this data source are known, and these "
                                             "fields are removed or change their data type: %1.")
                                          .arg(quotedList(changed))});
        }
    }

    /// Pulse may name a field by its caption or by its internal name.
    void checkMetrics(const QStringList& changedCaptions) {
        QStringList changed = changedCaptions;
        for (const Document::Field& field : m_old.document.sources.value(0).fields) {
            changed << (changedCaptions.contains(field.label()) ? QStringList{field.name} : QStringList());
        }
        QStringList broken;
        for (const Belonging& metric : m_old.inventory.ofPart(part::metric)) {
            if (metric.tags.isEmpty()) {
                broken << Tr::tr("possibly %1, whose fields cannot be read").arg(inQuotes(metric.name));
            } else if (std::ranges::find_first_of(metric.tags, changed) != metric.tags.end()) {
                broken << inQuotes(metric.name);
            }
        }
        if (!m_old.inventory.isSureOf(part::metric)) {
            broken << Tr::tr("possibly others, because Pulse could not be read");
        }
        if (!broken.isEmpty()) {
            m_found.hazards.append(
                {Harm::MissingFields,
                 Tr::tr("The new file lacks fields or changes their data type, which breaks these Pulse metrics: %1.")
                     .arg(someOf(broken, mostNamedInHazard))});
        }
    }

    Task<> checkReader(Belonging reader, Document after, QString* verdict) {
        if (reader.item.id.isEmpty() || reader.item.kind() == Kind::Flow) {
            *verdict = Tr::tr("possibly %1, whose fields cannot be read").arg(inQuotes(reader.name));
            co_return;
        }
        const Document document =
            co_await readServerDocument(&m_run.site(), Record(reader.item, reader.name), m_run.stop());
        const SourceFit fit = SourceFit::of(document, m_old.item[field::contentUrl], m_old.document, after);
        if (const QStringList fields = fit.missing + fit.retyped; !fields.isEmpty()) {
            *verdict = Tr::tr("%1 (%2)").arg(inQuotes(reader.name), someOf(fields, 5));
        }
    }

    void checkViews() {
        const QList<std::pair<QString, QString>> uses{{part::subscription, Tr::tr("subscriptions")},
                                                      {part::alert, Tr::tr("alerts")},
                                                      {part::customView, Tr::tr("custom views")}};
        Inventory others = m_old.inventory;
        others.belongings.removeIf([this](const Belonging& each) { return m_intent.formerKeys.contains(each.key); });
        for (const QString& view : std::as_const(m_old.lostViews)) {
            QStringList lost;
            for (const auto& [part, plural] : uses) {
                QStringList names;
                std::ranges::transform(others.ofViews({view}).ofPart(part), std::back_inserter(names),
                                       &Belonging::name);
                if (!names.isEmpty()) {
                    lost << Tr::tr("its %1 (%2)").arg(plural, quotedList(names));
                } else if (!m_old.inventory.isSureOf(part)) {
                    lost << Tr::tr("any %1 that it has (they could not all be read)").arg(plural);
                }
            }
            if (!lost.isEmpty()) {
                m_found.hazards.append(
                    {Harm::LostViews,
                     Tr::tr("The view %1 will be deleted, along with %2.").arg(inQuotes(view), lost.join("; "))});
            }
        }
    }

    void checkPasswords() {
        if (!m_old.inventory.isSureOf(part::password)) {
            m_found.hazards.append(
                {Harm::LostPassword, Tr::tr("Tableau drops any embedded credentials on an overwrite. This item's "
                                            "connections could not be read, so it may have some.")});
        }
        const bool isFlow = m_old.item.kind() == Kind::Flow;
        for (const Belonging& password : m_old.inventory.ofPart(part::password)) {
            const Login login = password.login();
            const bool stays = isFlow || hasHost(m_after, login.host);
            // A login on the same host takes its place, unless the file goes on using both accounts.
            const bool isGiven = hasAccount(m_intent.logins, login) ||
                                 (stays ? hasHost(m_intent.logins, login.host) && !hasAccount(otherAccounts(), login)
                                        : !m_intent.logins.isEmpty());
            if (isGiven && !password.isLost) {
                continue;
            }
            const bool canBeGiven = stays && !password.isLost;
            if (canBeGiven) {
                m_found.welcomeLogins << login;
            }
            const auto& undoing = m_intent.undoing;
            const bool isThePlansOwn = undoing && undoing->logins && hasAccount(undoing->logins->embedded, login);
            if (isThePlansOwn && !hasAccount(m_intent.formerLogins, login)) {
                m_found.droppedLogins << password.name;
            } else {
                add({{Harm::LostPassword, describeLostPassword(password, canBeGiven),
                      canBeGiven ? secretNameOf(login) : QString(), isThePlansOwn}});
            }
        }
    }

    /// The file's accounts on those hosts on which a given login has a connection of its own.
    QList<Login> otherAccounts() const {
        QList<Login> found = m_after;
        found.removeIf([this](const Login& login) {
            return std::ranges::none_of(m_intent.logins, [&](const Login& given) {
                return folded(given.host) == folded(login.host) && hasAccount(m_after, given);
            });
        });
        return found;
    }

    QString describeLostPassword(const Belonging& password, bool canBeGiven) const {
        const QString loss =
            Tr::tr("Tableau drops the embedded credentials of %1, and they cannot be read back.").arg(password.name);
        if (!canBeGiven) {
            return joinSentences({loss, Tr::tr("Enter them again in Tableau afterwards.")});
        }
        return joinSentences({loss, Tr::tr("Give the password to keep them. On the command line, use --db-user %1.")
                                        .arg(password.login().user)});
    }

    /// For a promotion: the target's item must go on reading its own database, as its own account.
    void checkDatabases() {
        QList<Login> now;
        std::ranges::transform(m_old.inventory.ofPart(part::connection), std::back_inserter(now), &Belonging::login);
        now = now.isEmpty() ? loginsIn(m_old.document) : now;
        QStringList names;
        std::ranges::transform(now, std::back_inserter(names), secretNameOf);
        names.removeDuplicates();
        for (const Login& login : std::as_const(m_after)) {
            const bool isMapped = m_intent.origin.hosts.values().contains(login.host, Qt::CaseInsensitive);
            const bool keepsHost = hasHost(now + loginsIn(m_old.document), login.host);
            const bool keepsAccount = login.user.isEmpty() || now.isEmpty() || hasAccount(now, login) ||
                                      hasHost(m_intent.logins, login.host) ||
                                      (!keepsHost && std::ranges::count(now, login.user, &Login::user) > 0);
            if ((keepsHost || isMapped) && keepsAccount) {
                continue;
            }
            const auto own = std::ranges::find_if(m_found.welcomeLogins, [&](const Login& each) {
                return hasAccount(now, each) && folded(each.host) == folded(login.host);
            });
            add({{Harm::OtherDatabase,
                  Tr::tr("The promoted item would connect as %1, but the item on this site connects as %2. To say "
                         "which you mean, map the database host or give the credentials to use. On the command line, "
                         "use --map-host or --db-user.")
                      .arg(secretNameOf(login), names.isEmpty() ? Tr::tr("no database account") : names.join(", ")),
                  own == m_found.welcomeLogins.end() ? QString() : secretNameOf(*own)}});
        }
    }

    void checkConnectionsSinceLeft() {
        if (!m_intent.undoing->logins) {
            return;
        }
        for (const Belonging& connection : m_old.inventory.ofPart(part::connection)) {
            const Login login = connection.login();
            const auto isIt = [&login](const Login& left) {
                return isSameAccount(left, login) && (left.port.isEmpty() || left.port == login.port);
            };
            if (std::ranges::none_of(m_intent.undoing->logins->all, isIt)) {
                add({{Harm::OtherDatabase, Tr::tr("Someone has changed a connection to %1 since the plan ran, and "
                                                  "publishing the saved file would reverse that change.")
                                               .arg(login.describe())}});
            }
        }
    }

    StepRun m_run;
    PublishIntent m_intent;
    ComingFile m_coming;
    Overwritten m_old;
    QList<Login> m_after;
    Assessment m_found;
};

} // namespace

Task<Assessment> assessPublish(StepRun run, PublishIntent intent, ComingFile coming, Overwritten overwritten) {
    Assessor assessor(run, std::move(intent), std::move(coming), std::move(overwritten));
    co_return co_await assessor.run();
}

QList<Login> loginsIn(const Document& document) {
    QList<Login> logins;
    for (const Document::Source& source : document.sources) {
        for (const Document::Link& link : source.isPublished ? QList<Document::Link>() : source.links) {
            if (const Login login{link.server, link.port, link.user};
                !login.host.isEmpty() && !logins.contains(login)) {
                logins << login;
            }
        }
    }
    return logins;
}

QList<Login> loginsToEmbed(const PublishIntent& intent, const Document& coming, const Inventory& overwritten) {
    const Login& given = intent.givenLogin;
    QList<Login> known = loginsIn(coming);
    std::ranges::transform(overwritten.ofPart(part::connection), std::back_inserter(known), &Belonging::login);
    QList<Login> any;
    QList<Login> ofAccount;
    for (Login login : given.user.isEmpty() ? QList<Login>() : loginsIn(coming)) {
        login.user = given.user;
        if ((given.host.isEmpty() || folded(given.host) == folded(login.host)) && !any.contains(login)) {
            any << login;
            ofAccount << (hasAccount(known + intent.formerLogins, login) ? QList{login} : QList<Login>());
        }
    }
    return ofAccount.isEmpty() && intent.mayChangeAccount ? any : ofAccount;
}

} // namespace tw
