// Tableau has no call that goes back to a revision: the old one is downloaded, and published as a new one.

#include "services/operations/publishing/loginoptions.h"
#include "services/operations/publishing/publishchange.h"
#include "services/tableau/revisions.h"
#include "services/transfer/serverdocument.h"

namespace tw {
namespace {

Task<Plan> planRevert(Site* site, Record cached, QString typed, Login login, std::stop_token stop) {
    const int revision = typed.toInt();
    if (revision < 1) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 is not a valid revision number. On the command line, `revisions` lists them.")
                        .arg(inQuotes(typed)));
    }
    const Record item = co_await site->refresh(cached.ref(), stop);
    if (item.isNull()) {
        throw Error(Fault::BadInput, Tr::tr("%1 is no longer on the site.").arg(inQuotes(cached.name())));
    }
    const QList<Revision> revisions = co_await readRevisions(&site->session(), item.ref(), stop);
    const auto found = std::ranges::find(revisions, revision, &Revision::number);
    if (found == revisions.end() || found->isDeleted) {
        throw Error(
            Fault::BadInput,
            Tr::tr("Tableau has no revision %1 of %2. On the command line, `revisions` lists those that it has.")
                .arg(typed, inQuotes(item.name())));
    }
    const QString title = Tr::tr("Revert %1 to revision %2").arg(inQuotes(item.name()), typed);
    if (revision == std::ranges::max(revisions, {}, &Revision::number).number) {
        co_return makePlan(title, {});
    }
    const PublishIntent intent{
        .origin = {.revision = revision}, .skipsConnectionCheck = true, .givenLogin = login, .mayChangeAccount = true};
    Step step = overwriteStep(publishing::revert, item, intent,
                              Tr::tr("Back up the current version, and publish revision %1 over it.").arg(revision));
    if (item[field::hasExtracts] == true) {
        step.warning =
            Tr::tr("Tableau may not have kept the extract of an old revision. Refresh the extract afterwards.");
    }
    co_return makePlan(title, {step});
}

} // namespace

void declareRevert(Catalog& catalog) {
    Operation operation{.command = "revert", .help = Tr::tr("Revert a workbook or data source to an earlier revision")};
    operation.canBeVerified = true;
    const auto item = operation.subject(documentKinds);
    const auto revision = operation.text({.name = input::revision,
                                          .help = Tr::tr("The revision number; `revisions` lists them"),
                                          .valueName = "N",
                                          .required = true});
    const LoginOptions login(operation, LoginOptions::InForm::LeftToThePreview);
    operation.takeHarms();
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planRevert(site, in[item], in[revision], login.given(in), stop);
    };
    catalog.operations << operation;
}

} // namespace tw
