#pragma once

#include "app/demo/company.h"
#include "app/demo/demosite.h"
#include "services/audit/policy.h"
#include "services/audit/savedquestion.h"
#include "services/cache/query.h"
#include "services/domain/report.h"
#include "services/operations/catalog/catalog.h"
#include "services/profiles/keychain.h"
#include "services/site/site.h"
#include "services/sync/sync.h"
#include "services/today/agenda.h"

#include <QTemporaryDir>

namespace tw::test {

using demo::Content;
using demo::Item;
using demo::Mishap;

/// A demo site and a cache of it.
class Rig {
public:
    explicit Rig(const demo::Options& options = {.workbooks = 12, .listLag = {}});

    /// Closes the cache, and opens it with `connection` and `secrets` as they are now.
    void reopen();
    QString cachePath() const { return folder.filePath("site.db"); }
    Database& database() const { return site->cache().database(); }

    /// Returns the incomplete streams, as "name: state".
    QStringList sync(const QStringList& only = {}, Depth depth = Depth::Normal) const;
    /// Syncs everything as both fronts do, and returns the rows of Today.
    QList<AgendaRow> today(Depth depth = Depth::Full) const;
    Plan apply(const Plan& plan) const;
    /// Previews it first, as both fronts do.
    Plan previewAndApply(const Plan& plan) const;
    Plan plan(const QString& command, const Inputs& inputs) const;
    /// For all the rule's findings in the cache. `target` is for a fix that needs one.
    Plan fixOf(const QString& rule, const Record& target = {}, const Policy& policy = {}) const;
    Plan undoOf(const QString& planId) const;
    QList<Record> all(const QString& streamName) const;
    QList<Record> all(const QString& streamName, const QString& key, const QVariant& value) const;
    Record named(const QString& streamName, const QString& name) const;
    /// One in a project that no lock governs, with its tabs hidden.
    Record freeWorkbook() const;
    /// Each row of a query over the documented views, with "|" between values.
    QStringList sql(const QString& query) const;

    /// As the demo site has it; with no id if it is gone.
    Item truth(const QString& path, const QString& id);
    /// Someone else's change, which Tableau stamps with its time.
    void change(const QString& path, const QString& id, const QMap<QString, QString>& fields);
    /// The requests that match, of those since the last call.
    QStringList requests(const QString& match = {});
    /// Takes the requests until one matches. Throws if none does in time.
    void waitForRequest(const QString& match);
    /// Where the cache and the demo site disagree.
    QStringList differences();

    QTemporaryDir folder;
    demo::DemoSite server;
    Connection connection;
    Secrets secrets = demo::DemoSite::secrets();
    /// How long `apply` waits for a write to show.
    Milliseconds patience{3000};
    std::unique_ptr<Site> site;
};

QList<const Stream*> streamsNamed(const QStringList& names);
Plan planCertify(const Rig& rig, const QList<Record>& sources, bool certified, const QString& note);

/// For `promote`.
Inputs promoting(const QList<Record>& items, Site* from, const Record& project);

/// The status of each step, with spaces between.
QString outcome(const Plan& plan);
/// One column of each row for which the others hold the values given.
QStringList columnOf(const Report& report, const QString& key, const QMap<QString, QString>& where = {});

Mishap refusing(const QString& match, int code, int times = 1000);
/// The page of a gateway, in place of Tableau's reply.
Mishap gatewayPage(const QString& match, int status, int times = 1);
Mishap throttling(const QString& match, const QByteArray& seconds);

class MemorySecrets : public SecretStore {
public:
    Task<QString> read(QString key, std::stop_token stop) override;
    Task<> write(QString key, QString value, std::stop_token stop) override;

    QMap<QString, QString> entries;
    bool works = true;

private:
    void check() const;
};

} // namespace tw::test
