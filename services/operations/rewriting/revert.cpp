#include "services/operations/common/operation.h"
#include "services/operations/publishing/overwritepreview.h"
#include "services/operations/publishing/republish.h"
#include "services/transfer/serverdocument.h"

namespace tw {
namespace {

/// Tableau has no call for this: the old revision is downloaded, and published as a new one.
class Revert : public Republish {
public:
    Revert() = default;
    Revert(Intent intent, Replaced replaced, int revision, bool isForced)
        : Republish(std::move(intent), std::move(replaced)), m_revision(revision), m_isForced(isForced) {}

    QString action() const override { return "revert"; }
    QString heading() const override { return Tr::tr("Go back to a revision"); }

    void code(Codec& before, Codec& after) override {
        Republish::code(before, after);
        after("from_revision", m_revision);
        after("forced", m_isForced);
    }

protected:
    bool guardsPasswords() const override { return !m_isForced; }

    Task<QString> makeFile(StepRun run, QString folder) override {
        return downloadForOwnUse(&run.site(), seen(), folder,
                                 {.revision = m_revision, .onProgress = run.plan().onBytes}, run.stop());
    }

private:
    int m_revision = 0;
    bool m_isForced = false;
};

Task<Plan> planRevert(Site* site, Record cached, QString typed, bool isForced, std::stop_token stop) {
    const int revision = typed.toInt();
    if (revision < 1) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 is no revision's number. `revisions` lists them.").arg(inQuotes(typed)));
    }
    const Record item = co_await site->refresh(cached.ref(), stop);
    if (item.isNull()) {
        throw Error(Fault::BadInput, Tr::tr("%1 is no longer on the site.").arg(inQuotes(cached.name())));
    }
    Publish::Replaced replaced = co_await atLatestRevision(site, item, stop);
    const QString title = Tr::tr("Take %1 back to revision %2").arg(inQuotes(item.name())).arg(revision);
    if (replaced.revision == revision) {
        co_return makePlan(title, {});
    }
    const DownloadOptions options{.revision = revision};
    const Document old = co_await readServerDocument(site, item, options, stop);
    const OverwritePreview preview = co_await previewOverwrite(site, item, old, stop);
    const QStringList logins = co_await readEmbeddedLogins(site, item.ref(), stop);
    QStringList warnings{preview.warning};
    if (!logins.isEmpty()) {
        warnings << (isForced ? Tr::tr("It loses its embedded credentials (%1).").arg(logins.join(", "))
                              : Tr::tr("It will not be sent. %1").arg(passwordsWouldBeLost(logins)));
    }
    if (item[field::hasExtracts] == true) {
        warnings << Tr::tr("Tableau may keep no extract with an old revision. Refresh it afterwards.");
    }
    if (item.kind() == Kind::Workbook) {
        warnings << Tr::tr("Sheets that are hidden now stay so. Any that only that revision has will show.");
    }
    const Step step{item.ref(), item.name(), std::make_shared<Revert>(overwriting(item), replaced, revision, isForced),
                    Tr::tr("Save its file, and publish revision %1 over it. %2").arg(revision).arg(preview.difference),
                    joinSentences(warnings)};
    co_return makePlan(title, {step});
}

} // namespace

void declareRevert(Catalog& catalog) {
    Operation operation{.command = "revert",
                        .help = Tr::tr("Take a workbook or data source back to an earlier revision")};
    const auto item = operation.subject(documentKinds);
    const auto revision = operation.text(
        {.name = "--revision", .help = Tr::tr("`revisions` lists them"), .valueName = "N", .required = true});
    const auto force = operation.flag({.name = "--force", .help = Tr::tr("Even if it loses embedded credentials")});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planRevert(site, in[item], in[revision], in[force], stop);
    };
    catalog.operations << operation;
    catalog.types.addChange<Revert>();
}

} // namespace tw
